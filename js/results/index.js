// The results screen: what was read, the five tabs, Claude, and keeping or leaving.
import { mountClaude } from "../claude/index.js";
import { byId, el } from "../dom.js";
import { engine } from "../engine/client.js";
import { announce, linkButton, setState, showNotice, showProgress } from "../input/status.js";
import { showReportSafety, startEncoder, stopEncoder } from "../safety/report.js";
import { t, tn } from "../wording.js";
import { clearEverything, keeping } from "./keeping.js";
import * as kept from "./kept.js";
import { enter } from "./leaving.js";
import * as overviewTab from "./overview.js";
import { loadStyle } from "./parts.js";
import { swap, whatWasRead } from "./read.js";
import { blankState, fetchWork, guarded, replace, screen } from "./screen.js";
import { ignoreSecondTap } from "./taps.js";
import { drawUndo, undoBar } from "./undo.js";

export { isKeeping } from "./kept.js";
export { hasUnsavedWork } from "./screen.js";

/** @typedef {import("./screen.js").Tab} Tab */
/** @typedef {{render: () => Promise<import("../dom.js").Child[]>, arrive?: () => void}} Panel */

/** @type {Record<Tab, [name: string, load: () => Promise<Panel>]>} */
const TABS = {
  overview: [t("Overview"), async () => overviewTab],
  timeline: [t("Timeline"), () => import("./timeline.js")],
  conversation: [t("Messages"), () => import("./conversation.js")],
  context: [t("Notes"), () => import("./context.js")],
  report: [t("Report"), () => import("./report.js")],
};
const ORDER = /** @type {Tab[]} */ (Object.keys(TABS));

const styled = loadStyle("js/results/results.css");
const head = el("section", { id: "read", tabindex: -1, "aria-label": t("What was read") });
const panel = el("div", { id: "panel", role: "tabpanel", tabindex: -1 });
const tabs = el(
  "div",
  { id: "tabs", role: "tablist", "aria-label": t("Results"), onkeydown: moveBetweenTabs },
  ORDER.map((tab) => {
    const onclick = () => screen.open(tab);
    return el("button", { id: `tab-${tab}`, role: "tab", "aria-controls": "panel", onclick }, TABS[tab][0]);
  }),
);
/** @type {string[]} */
let noticesShown = [];
let drawings = 0;
let correcting = false;
const claude = el("div", { id: "claude" });
/** @type {((inView: number[]) => void) | undefined} */
let tellClaude;

async function fetchOverview() {
  /** @type {import("./types.js").Overview} */
  const overview = await engine.call("results.overview");
  screen.state.overview = overview;
  showReadNotices();
  tellClaude?.(overview.selected);
  return overview;
}

screen.redraw = async () => {
  const [parts] = await Promise.all([whatWasRead(await fetchOverview()), drawPanel()]);
  replace(head, parts);
};

screen.open = (tab) =>
  guarded(async () => {
    screen.state.tab = tab;
    enter(tab);
    const drawn = await drawPanel();
    if (!drawn) return;
    tabs.scrollIntoView();
    if (!tabs.contains(document.activeElement)) panel.focus({ preventScroll: true });
    drawn.arrive?.();
  });

screen.workChanged = () => {
  drawUndo();
  kept.write();
};

screen.correct = async (method, params, said) => {
  if (correcting) return;
  ignoreSecondTap();
  if (screen.state.overview?.readByClaude && !confirm(`${t("This discards what Claude found in the messages that change.")} ${t("Go on?")}`)) return;
  const cancelled = new AbortController();
  byId("cancel").addEventListener("click", () => cancelled.abort(), { signal: cancelled.signal });
  const focused = document.activeElement;
  // Until it is drawn again, the screen numbers the messages as they were.
  correcting = byId("results").inert = true;
  setState("working");
  stopEncoder();
  /** @param {{fraction: number}} progress */
  const onProgress = ({ fraction }) => showProgress(t("Reading…"), fraction);
  const failure = await engine.call(method, params, { signal: cancelled.signal, onProgress }).then(() => undefined, (error) => error);
  cancelled.abort();
  showProgress("");
  byId("results").inert = false;
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  screen.state.tool = undefined;
  if (engine.status.state === "ready") {
    await guarded(async () => {
      await screen.redraw();
      await followReport();
      if (failure) throw failure;
      announce(said);
    });
    setState("done");
  }
  correcting = false;
};

/** Catch up with the report in the worker. The notes quote none of it, and may be half typed. */
export async function refresh() {
  const { overview, tab } = screen.state;
  if (overview) await guarded(tab === "context" ? fetchOverview : screen.redraw);
}

/** Gives nothing if a later drawing overtook this one. */
async function drawPanel() {
  const [drawing, { tab }] = [++drawings, screen.state];
  const module = await TABS[tab][1]();
  const children = await module.render();
  if (drawing !== drawings) return undefined;
  for (const button of tabs.children) {
    const chosen = button.id === `tab-${tab}`;
    button.setAttribute("aria-selected", String(chosen));
    button.setAttribute("tabindex", chosen ? "0" : "-1");
  }
  panel.setAttribute("aria-labelledby", `tab-${tab}`);
  replace(panel, children);
  return module;
}

/** @param {KeyboardEvent} event */
function moveBetweenTabs(event) {
  const at = ORDER.indexOf(screen.state.tab);
  const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  const tab = ORDER[(next + ORDER.length) % ORDER.length];
  byId(`tab-${tab}`).focus();
  screen.open(tab);
}

/** @typedef {{continued: boolean, question: string, notice: string}} Outcome */

/** @param {Outcome} outcome */
export async function agree({ question }) {
  if (!question) return true;
  const agreed = confirm(question);
  await engine.call("replacing.go_on", { agreed });
  return agreed;
}

/** @type {(outcome: Outcome, sameInput: boolean) => Promise<void>} */
export async function showResults({ continued, notice }, sameInput) {
  stopEncoder();
  const lostInCrash = sameInput && !screen.state.overview ? screen.work : undefined;
  const onDevice = await kept.takeUp(continued || Boolean(lostInCrash));
  screen.state = blankState();
  if (!continued && !lostInCrash) Object.assign(screen, { draft: onDevice?.draft ?? {}, edits: onDevice?.edits ?? {} });
  const log = (onDevice ?? lostInCrash)?.log;
  if (log) await engine.call("keeping.resume", { log, unsaved: lostInCrash?.unsaved ?? true });
  head.replaceChildren();
  await Promise.all([styled, screen.redraw()]);
  if (notice) showNotice("continued", notice);
  byId("clear").onclick = clearEverything;
  byId("results").replaceChildren(head, tabs, panel, claude, keeping(), undoBar);
  byId("results").hidden = false;
  document.body.classList.add("has-results");
  enter("overview");
  await followReport();
}

/** Set going whatever depends on the report in the worker, which is a new one. */
async function followReport() {
  const keep = () => fetchWork().then(() => kept.write({ report: true }));
  const onChange = () => guarded(() => Promise.all([screen.redraw(), showReportSafety(), keep()]));
  const { overview } = screen.state;
  tellClaude = mountClaude(claude, { showNotice, setState, onChange }, overview?.maskedNames ?? "");
  tellClaude(overview?.selected ?? []);
  await showReportSafety();
  await keep();
  startEncoder({ onSigns, onHidden, hasRoom, onFindings: () => Promise.all([refresh(), showReportSafety(), keep()]) });
}

/** Whether the findings still lie low on the screen, or below it, where nobody is reading or typing yet. */
const hasRoom = () => panel.getBoundingClientRect().top > innerHeight / 2 && !byId("results").contains(document.activeElement?.closest("input, textarea, select") ?? null);

/** Weights and calories are hidden as soon as there is a reason to. @param {string[]} newKinds */
const onSigns = (newKinds) => Promise.all([showReportSafety(), newKinds.includes("eating-disorder") && refresh()]);

/** The preview is what prints. */
const onHidden = () => screen.state.tab === "report" && refresh();

/** Bring the results before the person's eyes, keyboard and screen reader. */
export function presentResults() {
  const { overview } = screen.state;
  if (!overview) return;
  const read = { messages: overview.summary.headline, count: overview.markedMessages };
  announce(tn("Read {messages}. Passages are marked in {count} message.", "Read {messages}. Passages are marked in {count} messages.", read));
  if (!document.querySelector("dialog[open]")) head.focus({ preventScroll: true });
  // Help comes first, so a note about safety is never scrolled past.
  byId(byId("safety-note").firstChild ? "safety-note" : "notice").scrollIntoView();
}

function showReadNotices() {
  const { overview } = screen.state;
  if (!overview) return;
  for (const id of noticesShown) if (!overview.notices.some((notice) => notice.id === id)) showNotice(id);
  for (const notice of overview.notices) {
    // Set again, a banner would be read out again, and one of Claude's would lose its buttons.
    const shown = byId("notice").querySelector(`[data-notice="${CSS.escape(notice.id)}"]`);
    if (shown && (notice.id.startsWith("claude-") || shown.firstChild?.textContent === notice.message)) continue;
    showNotice(notice.id, notice.message, notice.id === "speakers-guessed" && linkButton(t("Swap the speakers"), swap));
  }
  noticesShown = overview.notices.map(({ id }) => id);
}

/** After a crash. The copy of the person's work stays, for when the same input is read again. */
export function hideResults() {
  stopEncoder();
  screen.state = blankState();
  for (const id of noticesShown) showNotice(id);
  for (const part of [head, panel, byId("results")]) part.replaceChildren();
  byId("results").hidden = true;
  document.body.classList.remove("has-results");
}
