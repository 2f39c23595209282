// Carries windows from Python to the encoder's worker and scores back, and says what has and has not been read.

import { el } from "../dom.js";
import { engine } from "../engine/client.js";
import { t, tn } from "../wording.js";

/** @typedef {{batch: unknown[], read: number, total: number, kinds?: string[]}} Progress */
/** @typedef {{onSigns: (newKinds: string[]) => Promise<unknown>, onFindings: () => Promise<unknown>}} Listeners */

// A worker that the system has killed says nothing. The first answer also waits for the download.
const SILENCE_MS = 120_000;

let downloadAgreed = false;

function isMetered() {
  const { saveData, type, effectiveType, metered } = /** @type {any} */ (navigator).connection ?? {};
  return Boolean(saveData || metered || type === "cellular" || /[23]g/.test(effectiveType));
}

/** @type {(worker: Worker, batch: unknown[], signal: AbortSignal) => Promise<number[][][]>} */
function score(worker, batch, signal) {
  let timer = 0;
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    signal.onabort = worker.onerror = reject;
    if (batch.length) timer = setTimeout(reject, SILENCE_MS);
    worker.onmessage = ({ data }) => (data ? resolve(data) : reject(new Error("The encoder failed.")));
    worker.postMessage(batch);
  }).finally(() => clearTimeout(timer));
}

/** Whether the site was built without the encoder. Some hosts answer a missing file with a page. @param {AbortSignal} signal */
async function isAbsent(signal) {
  const response = await fetch(new URL("../../encoder/tokenizer.json", import.meta.url), { signal });
  return response.status === 404 || (response.ok && !(await response.text()).startsWith("{"));
}

/**
 * Settles when it has finished, has failed, or waits for the person.
 * @param {HTMLElement} line Where it says how far it has come.
 * @param {AbortSignal} signal
 * @param {Listeners} listeners
 */
export async function runEncoder(line, signal, { onSigns, onFindings }) {
  const words = el("span");
  /** @type {(label: string, onclick: () => unknown) => HTMLElement} */
  const button = (label, onclick) => el("button", { type: "button", class: "link", onclick }, label);
  const kindsSeen = new Set();
  let [busy, pausing] = [false, false];
  // Kept from one step to the next, so that a press which began on it still lands.
  const pause = button(t("Pause and show what it has found"), () => (pausing = true));

  /** @type {(state: "loading" | "reading" | "done" | "failed" | undefined, text: string, action?: HTMLElement) => void} */
  function say(state, text, action) {
    if (signal.aborted) return;
    if (state) document.body.dataset.learned = state;
    else delete document.body.dataset.learned;
    words.textContent = text;
    if (!line.contains(words) || (line.querySelector("button") ?? undefined) !== action) line.replaceChildren(words, " ", action ?? "");
  }

  /** @type {(method: string, params?: Record<string, unknown>) => Promise<any>} */
  async function call(method, params = {}) {
    // Once stopped it must not reach Python, which may hold another report by now, or have crashed.
    signal.throwIfAborted();
    return engine.call(`encoder.${method}`, params, { signal });
  }
  const deliver = () => call("deliver").then(onFindings);

  /** @param {Progress} progress */
  async function readFrom(progress) {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    try {
      await score(worker, [], signal);
      while (progress.batch.length && !pausing) {
        const { read, total } = progress;
        say("reading", tn("The model has read {read} of {count} message. More may be marked when it ends.", "The model has read {read} of {count} messages. More may be marked when it ends.", { read, count: total }), pause);
        progress = await call("take", { scores: await score(worker, progress.batch, signal) });
        const { kinds = [] } = progress;
        if (kinds.length) await onSigns(kinds.filter((kind) => !kindsSeen.has(kind) && kindsSeen.add(kind)));
      }
      return progress;
    } finally {
      // It takes well over 100 MB while it is loaded.
      worker.terminate();
    }
  }

  async function read() {
    if (busy) return;
    [busy, pausing, downloadAgreed] = [true, false, true];
    try {
      say("loading", t("Written rules have read everything. A model that finds more is loading on this device."));
      if (await isAbsent(signal)) return say("failed", t("The model is not part of this site. Only written rules have read this, and they miss more."));
      const { batch, read: done, total } = await readFrom(await call("begin"));
      await deliver();
      if (!batch.length) return say("done", finished());
      say("reading", tn("The model is paused at {read} of {count} message. Only written rules have read the rest.", "The model is paused at {read} of {count} messages. Only written rules have read the rest.", { read: done, count: total }), button(t("Read the rest"), read));
    } catch {
      await deliver().catch(() => {});
      say("failed", t("The model could not finish. Written rules have read everything, but they miss more."), button(t("Try again"), read));
    } finally {
      busy = false;
    }
  }

  const finished = () => t("Written rules and the model have read everything, on this device. They are made for English, and can miss things.");
  const { batch, declined, reopened } = await call("begin");
  if (declined) return say(undefined, t("Only written rules have read this, as you chose."));
  if (!batch.length) return deliver().then(() => say("done", finished()));
  if (reopened) return say(undefined, t("This is as you saved it. The model has not read all of it."), button(t("Let it read, and add what it finds"), read));
  if (downloadAgreed || !isMetered()) return read();
  say("loading", t("Only written rules have read this. A model finds more, but it is a download of about 35 MB, and your connection may be metered."), button(t("Download and run it"), read));
}
