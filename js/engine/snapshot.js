// Copies the memory of a Python that has loaded everything, and resumes from such a copy.
// This uses Pyodide's private snapshot options, so every caller has an ordinary boot to fall back on.
import { startAndInstall, startPython } from "./python.js";

/** @typedef {import("./downloads.js").Downloads} Downloads */
/** @typedef {import("./downloads.js").Manifest} Manifest */
/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files Installed files by path. They are no part of the memory. */
/** @typedef {{memory: Uint8Array<ArrayBuffer>, files: Files}} Snapshot */

/**
 * @param {Manifest} manifest
 * @param {Downloads} downloads
 * @returns {Promise<Files>}
 */
export async function installedFiles(manifest, downloads) {
  const pyodide = await startAndInstall(manifest, downloads);
  return new Map(filesUnder(pyodide.FS, pyodide._api.sitePackages));
}

/**
 * @param {Files} files
 * @param {Manifest} manifest
 * @param {Downloads} downloads
 * @returns {Promise<Snapshot["memory"]>}
 */
export async function warmMemory(files, manifest, downloads) {
  const pyodide = await startWith(files, manifest, downloads, { _makeSnapshot: true });
  pyodide.runPython("from secondlook.browser.warm_up import for_snapshot; for_snapshot()");
  return pyodide.makeMemorySnapshot();
}

/**
 * @param {Manifest} manifest
 * @param {Downloads} downloads
 * @param {Snapshot} snapshot
 */
export function resume(manifest, downloads, { memory, files }) {
  return startWith(files, manifest, downloads, { _loadSnapshot: memory });
}

/**
 * Memory holds the addresses of compiled modules, such as pydantic's core. Loaded before Python starts,
 * they get the same addresses when a snapshot is taken as when it is resumed.
 * @param {Files} files
 * @param {Manifest} manifest
 * @param {Downloads} downloads
 * @param {object} options
 */
async function startWith(files, manifest, downloads, options) {
  const compiled = [...files.keys()].filter((path) => path.endsWith(".so"));
  for (const path of compiled) downloads.supply(path, files.get(path));
  const pyodide = await startPython(manifest, downloads, (createModule) => ({
    ...options,
    async createPyodideModule(/** @type {any} */ settings) {
      const module = await createModule(Object.assign(settings, { dynamicLibraries: compiled, locateFile: String }));
      if (settings.INITIAL_MEMORY > module.HEAP8.length) module.growMemory(settings.INITIAL_MEMORY);
      return module;
    },
  }));
  for (const [path, content] of files) {
    pyodide.FS.mkdirTree(pyodide.PATH.dirname(path));
    pyodide.FS.writeFile(path, content, { canOwn: true });
  }
  return pyodide;
}

/**
 * @param {any} FS
 * @param {string} path
 * @returns {[string, Uint8Array<ArrayBuffer>][]}
 */
function filesUnder(FS, path) {
  if (!FS.isDir(FS.stat(path).mode)) return [[path, FS.readFile(path)]];
  /** @type {string[]} */
  const names = FS.readdir(path);
  return names.filter((name) => !name.startsWith(".")).flatMap((name) => filesUnder(FS, `${path}/${name}`));
}
