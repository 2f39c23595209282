// Starts Pyodide and our package, all from our own origin.
import { Downloads, LoadError } from "./downloads.js";

const ROOT = new URL("../../", import.meta.url);
const RUNTIME = new URL("runtime/", ROOT);

/**
 * @typedef {object} Manifest
 * @property {Record<string, number>} sizes The bytes of each file that a boot needs.
 * @property {string} installer
 * @property {string[]} wheels
 * @property {Record<string, string>} onDemand Wheels by the module they provide.
 * @property {object} lock
 */

/**
 * @param {(fraction: number) => void} onProgress
 * @returns {Promise<any>} The Python `Host`.
 */
export async function boot(onProgress) {
  const downloads = new Downloads(RUNTIME, onProgress);
  const scripts = Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => import(new URL(name, RUNTIME).href)),
  ).catch(() => Promise.reject(new LoadError()));
  const [manifest, [{ loadPyodide }]] = await Promise.all([downloads.manifest(), scripts]);
  // Pyodide waits for ever on a file that it cannot load, so its failures are watched from outside.
  return Promise.race([startPython(loadPyodide, manifest, downloads), downloads.failure, failureToCompile()]);
}

/**
 * @param {typeof import("pyodide").loadPyodide} loadPyodide
 * @param {Manifest} manifest
 * @param {Downloads} downloads
 */
async function startPython(loadPyodide, manifest, downloads) {
  const quiet = () => {};
  const pyodide = await downloads.servingFetch(() =>
    loadPyodide({
      indexURL: RUNTIME.href,
      packageBaseUrl: RUNTIME.href,
      lockFileContents: JSON.stringify(manifest.lock),
      stdout: quiet,
      stderr: quiet,
    }),
  );
  pyodide.unpackArchive(await downloads.bytes(manifest.installer), "wheel");

  /** @param {string[]} wheels */
  async function install(wheels) {
    for (const name of wheels) pyodide.FS.writeFile(`/tmp/${name}`, await downloads.bytes(name));
    const paths = pyodide.toPy(wheels.map((name) => `emfs:/tmp/${name}`));
    await pyodide.pyimport("micropip").install.callKwargs(paths, { deps: false });
  }
  await install(manifest.wheels);

  /** @param {string} module */
  const provide = async (module) =>
    module in manifest.onDemand && (await install([manifest.onDemand[module]]).then(() => true));
  /** @param {number} seconds */
  const secondsEast = (seconds) => -60 * new Date(seconds * 1000).getTimezoneOffset();
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return pyodide.pyimport("secondlook.browser.host").Host(ROOT.href, zone, secondsEast, provide);
}

/** @returns {Promise<never>} */
function failureToCompile() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = async (source, imports) => {
      try {
        const response = await source;
        // Streaming needs the right media type, which not every static host sends.
        if (response.headers.get("Content-Type") === "application/wasm") return await instantiate(response, imports);
        return await WebAssembly.instantiate(await response.arrayBuffer(), imports);
      } catch (error) {
        reject(error instanceof RangeError ? error : new LoadError());
        throw error;
      }
    };
  });
}
