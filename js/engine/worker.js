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
    name: file.name ?? "the text",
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

onmessage = async ({ data: { id, method, params, files, cancel } }) => {
  if (cancel) cancelled.add(id);
  const host = await started;
  if (!host) return;
  if (cancel) return host.cancel(id);
  if (cancelled.delete(id)) return;
  /** @param {string} progress */
  const send = (progress) => postMessage({ id, progress: JSON.parse(progress) });
  try {
    const answer = await host.call(id, method, JSON.stringify(params), files.map(forPython), send);
    postMessage({ id, ...JSON.parse(answer) });
  } catch {
    if (cancelled.delete(id)) return;
    // In case the snapshot was the cause, the retry starts without it.
    await forgetSnapshot();
    postMessage({ crashed: true });
  }
};
