// Starts Pyodide and our package, all from our own origin.

const ROOT = new URL("../../", import.meta.url);
const RUNTIME = new URL("runtime/", ROOT);

export class LoadError extends Error {}

/**
 * @param {(fraction: number) => void} onProgress
 * @returns {Promise<any>}
 */
export async function boot(onProgress) {
  const manifest = await (await fetch(new URL("manifest.json", RUNTIME))).json();
  const { loadPyodide } = await import(new URL("pyodide.mjs", RUNTIME).href);
  const pyodide = await loadPyodide({ indexURL: RUNTIME.href });
  onProgress(0.6);
  for (const name of manifest.archives) {
    const bytes = await (await fetch(new URL(name, RUNTIME))).arrayBuffer();
    pyodide.unpackArchive(bytes, "zip", { extractDir: "/lib/python3.14/site-packages" });
  }
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  /** @param {number} seconds */
  const secondsEast = (seconds) => -60 * new Date(seconds * 1000).getTimezoneOffset();
  return pyodide.pyimport("secondlook.browser.host").Host(ROOT.href, zone, secondsEast);
}
