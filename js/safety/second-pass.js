// Carries batches between Python and the encoder's worker, and says what has and has not been read.

import { el } from "../dom.js";
import { engine } from "../engine/client.js";
import { t, tn } from "../wording.js";

const VOCABULARY = new URL("../../second-pass/vocab.txt", import.meta.url);
// A whole history would keep a phone busy for a long time, so the person decides on the rest.
const UNASKED_MESSAGES = 500;
const UNASKED_PIECES = 1500;
const RULES_READ = t("Written rules have read every message.");

let downloadAgreed = false;

function isMetered() {
  const { saveData, type, effectiveType, metered } = /** @type {any} */ (navigator).connection ?? {};
  return Boolean(saveData || metered || type === "cellular" || /[23]g/.test(effectiveType));
}

/** @type {(worker: Worker, batch: number[][], signal: AbortSignal) => Promise<number[][]>} */
const encode = (worker, batch, signal) =>
  new Promise((resolve, reject) => {
    signal.throwIfAborted();
    signal.onabort = worker.onerror = reject;
    worker.onmessage = ({ data }) => (data ? resolve(data) : reject(new Error("The encoder failed.")));
    worker.postMessage(batch);
  });

/** @type {(progress: {read: number, total: number}) => string} */
function coverage({ read, total }) {
  if (read < total) return t("The second check for signs of crisis has read the newest {read} of the person's {total} messages.", { read, total });
  return tn("The second check for signs of crisis has read the person's one message.", "The second check for signs of crisis has read all {count} of the person's messages.", { count: total });
}

/**
 * @param {HTMLElement} line Where it says how far it has come.
 * @param {AbortSignal} signal
 * @param {() => Promise<unknown>} onChange Called when it has added a sign.
 */
export async function runSecondPass(line, signal, onChange) {
  /** @type {(state: string, text: string, label?: string, action?: () => void) => void} */
  function say(state, text, label, action) {
    if (signal.aborted) return;
    line.dataset.secondPass = state;
    line.replaceChildren(`${text} `, label ? el("button", { type: "button", class: "link", onclick: action }, label) : "");
  }

  /** @param {boolean} everything */
  async function read(everything) {
    downloadAgreed = true;
    let progress = { read: 0, total: 0, batch: [], changed: false };
    let worker;
    try {
      say("loading", t("The second check for signs of crisis is loading. Written rules have already read every message."));
      const response = await fetch(VOCABULARY, { signal });
      const vocabulary = await response.text();
      // Some hosts answer a missing file with a page.
      if (response.status === 404 || (response.ok && !vocabulary.startsWith("[PAD]"))) {
        return say("absent", `${t("The second check for signs of crisis is not part of this site.")} ${RULES_READ}`);
      }
      if (!response.ok) throw new Error("No vocabulary.");
      progress = await engine.call("safety.begin_second_pass", { vocabulary }, { signal });
      worker = new Worker(new URL("encoder-worker.js", import.meta.url), { type: "module" });
      for (let pieces = 0; progress.batch.length; pieces += progress.batch.length) {
        if (!everything && (progress.read >= UNASKED_MESSAGES || pieces >= UNASKED_PIECES)) {
          return say("paused", `${coverage(progress)} ${t("Only written rules have read the rest.")}`, t("Read the rest"), () => read(true));
        }
        const vectors = await encode(worker, progress.batch, signal);
        progress = await engine.call("safety.continue_second_pass", { vectors }, { signal });
        if (progress.changed) await onChange();
        say("reading", `${coverage(progress)} ${t("It is still reading.")}`);
      }
      say("done", `${coverage(progress)} ${t("It runs on this device, knows only English and can miss things.")}`);
    } catch {
      const reached = progress.read ? `${coverage(progress)} ${t("Then it stopped.")}` : t("The second check for signs of crisis could not run.");
      say("failed", `${reached} ${RULES_READ}`, t("Try again"), () => read(everything));
    } finally {
      // The model takes well over 100 MB while it is loaded.
      worker?.terminate();
    }
  }

  if (downloadAgreed || !isMetered()) return read(false);
  say("asking", t("The second check for signs of crisis has not run: it is a download of about 20 MB, and your connection may be metered."), t("Download and run it"), () => read(false));
}
