// Claude's read of the conversations: which of them, and how it went.
import { el } from "../dom.js";
import { engine } from "../engine/client.js";
import { t } from "../wording.js";
import { Panel } from "./panel.js";
import { picker } from "./picker.js";

/**
 * @typedef {object} Page
 * @property {(id: string, ...children: import("../dom.js").Child[]) => void} showNotice
 * @property {(state: "working" | "done") => void} setState
 * @property {() => unknown} onChange
 */

// The ids of the report's own notices, so that the page never shows the same news twice.
const [READ, INCOMPLETE] = ["claude-read", "claude-incomplete"];

/** @type {AbortController | undefined} */
let mounted;

/**
 * @param {HTMLElement} container
 * @param {Page} page
 * @param {string} names Those that were last hidden.
 * @returns {(inView: number[]) => void} To be told which conversations are in view.
 */
export function mountClaude(container, page, names) {
  // A read of the last results must not go on sending once its cancel button is gone.
  mounted?.abort();
  const { signal } = (mounted = new AbortController());
  const choices = el("div");
  /** @type {Set<number>} */
  let picked = new Set();
  /** @type {number[]} */
  let inView = [];
  // Whether the list of choices is current, and whether the view is the one that was last sent from.
  let [listed, sameView] = [false, false];

  /** @param {string} names */
  async function preview(names) {
    if (!listed) {
      listed = true;
      choices.replaceChildren(inView.length > 1 ? picker(await engine.call("claude.choices"), picked, () => panel.redraw()) : "");
    }
    if (picked.size === 0) throw new Error(t("Pick a conversation to see its text."));
    return engine.call("claude.preview", { indexes: [...picked], names });
  }

  /** @type {import("./panel.js").Subject["send"]} */
  function send(ticket, onProgress) {
    [listed, sameView] = [false, true];
    for (const id of [READ, INCOMPLETE]) page.showNotice(id);
    page.setState("working");
    return engine
      .call("claude.send", { ticket }, { signal, onProgress })
      .catch((error) => ({ failure: error.id, message: t("The read by Claude stopped. {why}", { why: error.message }) }));
  }

  /** @param {{failure: string | null, message: string} | null} outcome */
  async function onEnd(outcome) {
    // Otherwise these results are gone: cleared, replaced, or lost in a crash that the page reports.
    if (!outcome || signal.aborted || engine.status.state !== "ready") return;
    const { failure, message } = outcome;
    const canRetry = Boolean(failure) && failure !== "no-function";
    const box = panel.element.getBoundingClientRect();
    const watched = box.bottom > 0 && box.top < innerHeight;
    await Promise.all([page.onChange(), canRetry && panel.open()]);
    const onclick = () => (sameView ? panel.sendAgain() : panel.show());
    page.showNotice(failure ? READ : INCOMPLETE);
    page.showNotice(failure ? INCOMPLETE : READ, message, canRetry && " ", canRetry && el("button", { type: "button", class: "link", onclick }, t("Retry now")));
    // Last, since new findings and notices above have moved the panel.
    panel.say(message, watched || Boolean(failure));
    page.setState("done");
  }

  const panel = new Panel({
    title: t("A deeper read, if you want one"),
    offer: t("Claude, an AI model, can look for the same patterns. It may catch what this device missed, and it can be wrong too. Your text would leave this device, so first you see exactly what would be sent."),
    instructions: "system-prompt.html",
    choices,
    preview,
    send,
    onEnd,
  });
  panel.names.value = names;
  container.replaceChildren(panel.element);

  return (now) => {
    if (String(now) === String(inView)) return;
    // A conversation that is alone in view needs no tick, and gets none to keep.
    const ticked = inView.length > 1 ? picked : new Set();
    picked = new Set(now.filter((index) => now.length === 1 || ticked.has(index)));
    [inView, listed, sameView] = [now, false, false];
    panel.redraw();
  };
}
