// Carries windows from Python to the encoder's worker and scores back, and says what has and has not been read.

import { el } from "../dom.js";
import { engine } from "../engine/client.js";
import { keepOffline } from "../offline/index.js";
import { beforeSnapshot } from "../offline/quick-start.js";
import { LANGUAGE, t, tn } from "../wording.js";
import { isStored, listParts, sizeOf } from "./download.js";
import { markedWhile, wasKilled } from "./killed.js";
import { Network } from "./network.js";
import { holdingStill } from "./still.js";

/** @typedef {{batch: unknown[], read: number, total: number, waiting?: boolean, signs?: boolean, newKinds?: string[], hides?: boolean}} Progress */
/**
 * @typedef {object} Listeners
 * @property {(newKinds: string[]) => Promise<unknown>} onSigns With the kinds that are new to some conversation.
 * @property {() => Promise<unknown>} onFindings
 * @property {() => unknown} [onHidden] A reply that was on show is hidden now.
 * @property {() => boolean} [hasRoom] Whether findings can be added without changing what is being read.
 */

let downloadAgreed = false;

function isMetered() {
  const { saveData, type, effectiveType, metered } = /** @type {any} */ (navigator).connection ?? {};
  return Boolean(saveData || metered || type === "cellular" || /[23]g/.test(effectiveType));
}

/**
 * Settles when it has finished, has failed, or waits for the person.
 * @param {HTMLElement} line Where it says how far it has come.
 * @param {AbortSignal} signal
 * @param {Listeners} listeners
 */
export async function runEncoder(line, signal, { onSigns, onFindings, onHidden, hasRoom }) {
  const words = el("span");
  /** @type {(label: string, onclick: () => unknown) => HTMLElement} */
  const button = (label, onclick) => el("button", { type: "button", class: "link", onclick }, label);
  let [busy, pausing, asked] = [false, false, false];
  // Kept from one step to the next, so that a press which began on one still lands.
  const pause = button(t("Pause"), () => (pausing = true));
  const show = button(t("Show what it has found"), () => (asked = true));
  const controls = el("span", {}, pause, " ", show);

  /** @type {(state: "loading" | "reading" | "done" | "failed" | undefined, text: string, action?: HTMLElement) => void} */
  function say(state, text, action) {
    if (signal.aborted) return;
    if (state) document.body.dataset.learned = state;
    else delete document.body.dataset.learned;
    words.textContent = text;
    if (!line.contains(words) || line.children[1] !== action) line.replaceChildren(words, " ", action ?? "");
  }

  /** @type {(method: string, params?: Record<string, unknown>) => Promise<any>} */
  async function call(method, params = {}) {
    // Once stopped it must not reach Python, which may hold another report by now, or have crashed.
    signal.throwIfAborted();
    return engine.call(`encoder.${method}`, params, { signal });
  }

  /** @param {() => void} [thenSay] */
  async function deliver(thenSay) {
    await call("deliver");
    const draw = () => onFindings().then(thenSay);
    await (line.getBoundingClientRect().bottom < 0 ? holdingStill(draw) : draw());
  }

  /** @param {Network} network */
  async function readWith(network) {
    const { ticket, ...begun } = await call("begin");
    /** @type {Progress} */
    let progress = begun;
    // Drawing a long history takes time from reading it, so findings come ever less often.
    let [wait, due] = [2000, 0];
    while (progress.batch.length && !pausing) {
      if (progress.waiting && (asked || (performance.now() > due && hasRoom?.()))) {
        await deliver();
        [asked, progress.waiting, due, wait] = [false, false, performance.now() + wait, 1.5 * wait];
      }
      show.style.visibility = progress.waiting && hasRoom ? "" : "hidden";
      const { read, total } = progress;
      say("reading", tn("The model has read {read} of {count} message. Only written rules have read the rest.", "The model has read {read} of {count} messages. Only written rules have read the rest.", { read, count: total }), controls);
      progress = await call("take", { ticket, scores: await network.score(progress.batch) });
      if (progress.signs) await onSigns(progress.newKinds ?? []);
      if (progress.hides) await onHidden?.();
    }
    return progress;
  }

  async function load() {
    const parts = await listParts(signal);
    if (!parts) return undefined;
    const total = Math.floor(sizeOf(Object.values(parts).flat()) / 1e6);
    /** @param {number} done */
    const onProgress = (done) => say("loading", `${loading()} ${new Intl.NumberFormat(LANGUAGE, { style: "percent" }).format(done / total)}`);
    return markedWhile(() => Network.load(parts, signal, onProgress));
  }

  const read = () => (busy ? undefined : beforeSnapshot(loadAndRead()));

  async function loadAndRead() {
    [busy, pausing, downloadAgreed] = [true, false, true];
    try {
      say("loading", loading());
      const network = await load();
      if (!network) return say("failed", t("The model is not part of this site. Only written rules have read this, and they miss more."));
      keepOffline(["encoder/"]);
      const { batch, read: done, total } = await readWith(network).finally(() => network.close());
      const paused = tn("The model is paused at {read} of {count} message. Only written rules have read the rest.", "The model is paused at {read} of {count} messages. Only written rules have read the rest.", { read: done, count: total });
      await deliver(batch.length ? () => say("reading", paused, button(t("Read the rest"), read)) : sayDone);
    } catch {
      await deliver().catch(() => {});
      say("failed", t("The model could not finish. Written rules alone miss more."), button(t("Try again"), read));
    } finally {
      busy = false;
    }
  }

  const loading = () => t("Written rules have finished. A model that finds more is loading on this device.");
  const sayDone = () => say("done", t("Written rules and the model have finished, on this device. They can miss things."));
  const { batch, declined, reopened } = await call("begin");
  if (declined) return say(undefined, t("Only written rules have read this, as you chose."));
  if (!batch.length) return deliver(sayDone);
  if (reopened) return say(undefined, t("This is as you saved it. The model has not read all of it."), button(t("Let it read, and add what it finds"), read));
  if (await wasKilled()) return say("failed", t("Only written rules have read this. Last time, the page closed while the model was loading, perhaps for lack of memory. Save your work before you try it."), button(t("Try again"), read));
  if (downloadAgreed || !isMetered() || (await isStored())) return read();
  say("loading", t("Only written rules have read this. A model finds more, but it is a download of about 40 MB, and your connection may be metered."), button(t("Download and run it"), read));
}
