// What the parts of the results screen share: its state, and the way to change and redraw it.
import { el } from "../dom.js";
import { engine, EngineError } from "../engine/client.js";
import { announce, showNotice } from "../input/status.js";
import { t } from "../wording.js";
import { ignoreSecondTap } from "./taps.js";

/** @typedef {"overview" | "timeline" | "conversation" | "context" | "report"} Tab */

/** @typedef {{at: string, kind: "mark" | "correct", draft?: {id: string, ticked: Set<number>, code: string, label: string}}} Tool */
/** @typedef {{do: string, corrects: boolean} | null} Step */

export function blankState() {
  return {
    /** @type {Tab} */
    tab: "overview",
    /** @type {import("./types.js").Overview | undefined} */
    overview: undefined,
    sort: "pattern",
    /** @type {Record<string, number>} The first card shown of each list that was paged. */
    shown: {},
    picker: { title: "", since: "", until: "", marked: false, first: 0 },
    /** The period in view when the picker was last drawn. */
    period: "",
    /** @type {string[][]} The two that the person chose to see side by side. */
    periods: [],
    /** @type {import("./types.js").Destination & {at: number}} */
    reading: { query: "", show: "all", period: null, at: -1 },
    /** @type {Tool | undefined} What is open under a message. */
    tool: undefined,
    record: {
      events: { kind: "", first: 0 },
      people: { first: 0, chosen: "", firstQuote: 0, typed: "" },
    },
    forClinician: false,
  };
}

/** The functions are supplied by index.js, which knows all the parts. */
export const screen = {
  state: blankState(),
  /** @type {{log: unknown[], unsaved: boolean, undo: Step, undoLabel: string, redo: Step} | undefined} A copy that outlives the worker. */
  work: undefined,
  /** @type {Record<string, string>} A life event that is still being typed. */
  draft: {},
  /** @type {Record<string, import("./record/events.js").Draft>} Answers about proposed events, by id, until there is a verdict. */
  edits: {},
  redraw: async () => {},
  /** @type {(tab: Tab) => Promise<void>} */
  open: async () => {},
  /** @type {(method: string, params: Record<string, unknown>, said: string) => Promise<void>} As `change`, where it is read again. */
  correct: async () => {},
  workChanged: () => {},
};

export const hasUnsavedWork = () =>
  Boolean(screen.work?.unsaved) || Boolean(screen.draft.text?.trim() || screen.draft.people?.trim()) || Object.values(screen.edits).some(({ typed }) => typed);

/** @type {Set<string>} */
const underWay = new Set();

/**
 * Call a handler that changes the work, then show the effect. Asked twice at once, it is done once.
 * @param {string} method
 * @param {Record<string, unknown>} params
 * @param {string} [said] What a screen reader is told.
 * @param {() => unknown} [show]
 */
export async function change(method, params, said = "", show = screen.redraw) {
  const call = JSON.stringify([method, params]);
  if (underWay.has(call)) return;
  underWay.add(call);
  ignoreSecondTap();
  await guarded(async () => {
    await engine.call(method, params).finally(() => underWay.delete(call));
    await Promise.all([fetchWork(), show()]);
    announce(said);
  });
}

export async function fetchWork() {
  screen.work = await engine.call("keeping.status");
  screen.workChanged();
}

/**
 * Run a step that the person asked for, and say so if it fails.
 * @param {() => Promise<unknown>} step
 */
export async function guarded(step) {
  try {
    await step();
    await fetchWork();
    showNotice("step");
  } catch (error) {
    // A stopped reader has its own message and retry.
    if (engine.status.state !== "ready") return;
    showNotice("step", error instanceof EngineError ? error.message : t("That part did not load. Please try again."));
    document.querySelector('[data-notice="step"]')?.scrollIntoView({ block: "center" });
  }
}

/** @type {(method: string, params: Record<string, unknown>) => Promise<void>} */
export function narrow(method, params) {
  // Pages and columns are counted within the view, so they start again.
  Object.assign(screen.state, { shown: {}, reading: blankState().reading });
  return change(`conversations.${method}`, params, t("The results now cover what you chose."));
}

/** @param {import("./types.js").Destination} destination */
export function openMessages(destination) {
  screen.state.reading = { ...blankState().reading, ...destination };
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
