// Gets a running Python: from the stored snapshot if there is one, otherwise from the start.
import { LANGUAGE } from "../wording.js";
import { Downloads } from "./downloads.js";
import { fetchEngine, install, ROOT, RUNTIME, startAndInstall } from "./python.js";
import { forgetSnapshot, hasSnapshot, loadSnapshot } from "./snapshot-store.js";
import { resume } from "./snapshot.js";

/**
 * @param {(fraction: number) => void} onProgress
 * @returns {Promise<any>} The Python `Host`.
 */
export async function boot(onProgress) {
  let downloads = new Downloads(RUNTIME, onProgress);
  const manifest = await downloads.manifest();
  try {
    if (await hasSnapshot(manifest)) {
      fetchEngine(manifest, downloads);
      return await host(await resume(manifest, downloads, await loadSnapshot(manifest)), manifest, downloads);
    }
  } catch {
    await forgetSnapshot();
    downloads = new Downloads(RUNTIME, onProgress);
  }
  return host(await startAndInstall(manifest, downloads), manifest, downloads);
}

/**
 * @param {any} pyodide
 * @param {import("./downloads.js").Manifest} manifest
 * @param {Downloads} downloads
 */
async function host(pyodide, manifest, downloads) {
  /** @param {string} module */
  async function provide(module) {
    if (!Object.hasOwn(manifest.onDemand, module)) return false;
    await install(pyodide, downloads, [manifest.onDemand[module]]);
    return true;
  }
  /** @param {number} seconds */
  const secondsEast = (seconds) => -60 * new Date(seconds * 1000).getTimezoneOffset();
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const messages = LANGUAGE === "en" ? "" : new TextDecoder().decode(await downloads.watch(downloads.bytes(`../data/${LANGUAGE}/messages.json`)));
  return pyodide.pyimport("secondlook.browser.host").Host(ROOT.href, zone, secondsEast, provide, messages);
}
