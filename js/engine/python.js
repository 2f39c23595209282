// Starts Pyodide from our own origin, and installs wheels into it.
import { LoadError } from "./downloads.js";
import { avoidWasmGc, isWebKit } from "./webkit.js";

export const ROOT = new URL("../../", import.meta.url);
export const RUNTIME = new URL("runtime/", ROOT);
const CORE_FILES = ["pyodide.asm.wasm", "python_stdlib.zip"];

/** @typedef {import("./downloads.js").Downloads} Downloads */
/** @typedef {import("./downloads.js").Manifest} Manifest */

const instantiate = WebAssembly.instantiateStreaming;
const quiet = () => {};

/**
 * Call it early to have the engine arrive while other work goes on. A failure is reported when Python starts.
 * @param {Manifest} manifest
 * @param {Downloads} downloads
 */
export function fetchEngine(manifest, downloads) {
  downloads.start(manifest, CORE_FILES);
  const scripts = Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map((name) => import(new URL(name, RUNTIME).href)));
  scripts.catch(() => {});
  return scripts;
}

/**
 * @param {Manifest} manifest
 * @param {Downloads} downloads
 * @param {(createModule: (settings: any) => Promise<any>) => object} [moreOptions]
 * @returns {Promise<any>}
 */
export async function startPython(manifest, downloads, moreOptions = () => ({})) {
  if (isWebKit(navigator.userAgent)) avoidWasmGc();
  const [loader, engine] = await downloads.watch(fetchEngine(manifest, downloads));
  const options = {
    indexURL: RUNTIME.href,
    packageBaseUrl: RUNTIME.href,
    lockFileContents: JSON.stringify(manifest.lock),
    stdout: quiet,
    stderr: quiet,
    ...moreOptions(engine.default),
  };
  // Pyodide waits for ever on a file that it cannot load, so its failures are watched from outside.
  return downloads.servingFetch(() =>
    Promise.race([failureToCompile(), downloads.failure, loader.loadPyodide(options)]),
  );
}

/**
 * Start Python and install everything that a read needs.
 * @param {Manifest} manifest
 * @param {Downloads} downloads
 */
export async function startAndInstall(manifest, downloads) {
  downloads.start(manifest, [...CORE_FILES, manifest.installer, ...manifest.wheels]);
  const pyodide = await startPython(manifest, downloads);
  const extractDir = pyodide._api.sitePackages;
  pyodide.unpackArchive(await downloads.bytes(manifest.installer), "wheel", { extractDir });
  await install(pyodide, downloads, manifest.wheels);
  return pyodide;
}

/**
 * @param {any} pyodide
 * @param {Downloads} downloads
 * @param {string[]} wheels
 */
export async function install(pyodide, downloads, wheels) {
  for (const name of wheels) pyodide.FS.writeFile(`/tmp/${name}`, await downloads.bytes(name));
  const paths = pyodide.toPy(wheels.map((name) => `emfs:/tmp/${name}`));
  await pyodide.pyimport("micropip").install.callKwargs(paths, { deps: false });
}

/** @returns {Promise<never>} */
function failureToCompile() {
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = async (source, imports) => {
      try {
        const response = await source;
        // Streaming needs the right media type, which not every static host sends.
        const streams = response.headers.get("Content-Type") === "application/wasm";
        return await (streams
          ? instantiate(response, imports)
          : WebAssembly.instantiate(await response.arrayBuffer(), imports));
      } catch (error) {
        reject(error instanceof RangeError ? error : new LoadError());
        throw error;
      }
    };
  });
}
