// What the parts of the results screen share: its state, and the way to change and redraw it.
import { el } from "../dom.js";
import { engine, EngineError } from "../engine/client.js";
import { announce, showNotice } from "../input/status.js";
import { t } from "../wording.js";

/** @typedef {"overview" | "timeline" | "conversation" | "context" | "report"} Tab */

export function blankState() {
  return {
    /** @type {Tab} */
    tab: "overview",
    /** @type {import("./types.js").Overview | undefined} */
    overview: undefined,
    sort: "pattern",
    /** @type {Record<string, number>} The first card shown of each list that was paged. */
    shown: {},
    picker: { title: "", since: "", until: "", first: 0 },
    /** @type {import("./types.js").Destination & {at: number}} */
    reading: { query: "", show: "all", period: null, at: -1 },
  };
}

/** `redraw` and `open` are supplied by index.js, which knows all the parts. */
export const screen = {
  state: blankState(),
  /** Whether notes or events have been written since the last save. */
  unsaved: false,
  /** @type {unknown} A copy of the person's work, which outlives the worker. */
  work: undefined,
  redraw: async () => {},
  /** @type {(tab: Tab) => Promise<void>} */
  open: async () => {},
};

/**
 * Call a handler that changes the work, then show the effect.
 * @param {string} method
 * @param {Record<string, unknown>} params
 * @param {string} [said] What a screen reader is told.
 */
export async function change(method, params, said = "") {
  await guarded(async () => {
    await engine.call(method, params);
    await screen.redraw();
    announce(said);
  });
}

/**
 * Run a step that the person asked for, and say so if it fails.
 * @param {() => Promise<unknown>} step
 */
export async function guarded(step) {
  try {
    await step();
    screen.work = await engine.call("keeping.copy");
    showNotice("step");
  } catch (error) {
    // A stopped reader has its own message and retry.
    if (engine.status.state !== "ready") return;
    showNotice("step", error instanceof EngineError ? error.message : t("That part did not load. Please try again."));
    document.querySelector('[data-notice="step"]')?.scrollIntoView({ block: "center" });
  }
}

/** @param {import("./types.js").Destination} destination */
export function openMessages(destination) {
  screen.state.reading = { query: "", show: "all", period: null, at: -1, ...destination };
  return screen.open("conversation");
}

/**
 * Replace a part's content. Focus and open disclosures carry over to whatever has the same `data-key`.
 * @param {HTMLElement} part
 * @param {import("../dom.js").Child[]} children
 */
export function replace(part, children) {
  const focused = part.contains(document.activeElement) && document.activeElement;
  const opened = [...part.querySelectorAll("details[open] > summary")];
  /** @param {Element} old */
  const successor = (old) => part.querySelector(`[data-key="${CSS.escape(old.getAttribute("data-key") ?? "")}"]`);
  part.replaceChildren(...el("div", {}, children).childNodes);
  for (const summary of opened) successor(summary)?.parentElement?.setAttribute("open", "");
  if (!focused) return;
  const target = successor(focused) ?? part.closest("[tabindex]");
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}
