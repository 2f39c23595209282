// Runs Python off the main thread and passes calls to it.
import { t } from "../wording.js";
import { boot } from "./boot.js";
import { LoadError } from "./downloads.js";
import { forgetSnapshot } from "./snapshot-store.js";

/** @type {Set<number>} Calls cancelled before Python saw them. */
const cancelled = new Set();

const started = boot((loaded) => postMessage({ loaded })).then(
  (host) => {
    postMessage({ ready: true });
    return host;
  },
  (error) => {
    const message = error instanceof LoadError ? error.message : t("The reader could not start on this device.");
    postMessage({ failed: { id: "load-failed", message } });
  },
);

/** @param {File} file */
function forPython(file) {
  // @ts-expect-error FileReaderSync exists only in workers.
  const reader = new FileReaderSync();
  return {
    name: file.name,
    size: file.size,
    /** @type {(start: number, end: number) => Uint8Array | undefined} */
    read(start, end) {
      try {
        return new Uint8Array(reader.readAsArrayBuffer(file.slice(start, end)));
      } catch {
        return undefined;
      }
    },
  };
}

/**
 * A paste crosses as a file. As JSON, Python would hold it twice over, at up to four bytes a letter.
 * @param {Record<string, unknown>} params
 * @param {File[]} files
 */
function packed({ paste, ...params }, files) {
  if (typeof paste !== "string") return [JSON.stringify(params), files.map(forPython)];
  const bytes = new TextEncoder().encode(paste);
  const read = (/** @type {number} */ start, /** @type {number} */ end) => bytes.subarray(start, end);
  return [JSON.stringify(params), [{ name: t("the text"), size: bytes.length, read }]];
}

onmessage = async ({ data: { id, method, params, files, cancel } }) => {
  if (cancel) cancelled.add(id);
  const host = await started;
  if (!host) return;
  if (cancel) return host.cancel(id);
  if (cancelled.delete(id)) return;
  /** @param {string} progress */
  const send = (progress) => postMessage({ id, progress: JSON.parse(progress) });
  try {
    const answer = await host.call(id, method, ...packed(params, files), send);
    postMessage({ id, ...JSON.parse(answer) });
  } catch {
    if (cancelled.delete(id)) return;
    // In case the snapshot was the cause, the retry starts without it.
    await forgetSnapshot();
    postMessage({ crashed: true });
  }
};
