// The conversation itself, highlighted in place, one page at a time.
import { el } from "../dom.js";
import { engine } from "../engine/client.js";
import { t, tn } from "../wording.js";
import { action, afterPause, field, message, options, pager, quoteToggle, textBox } from "./parts.js";
import { fictionSwitch } from "./read.js";
import { guarded, openMessages, replace, screen } from "./screen.js";

/**
 * @typedef {import("./types.js").Paging & {
 *   rows: import("./types.js").Row[], at: number, stops: number, stop: number | null, period: string | null
 * }} Page
 */

/** @type {[string, string][]} */
const SHOW = [
  ["all", t("All messages")],
  ["marked", t("Marked messages")],
  ["user", t("The person’s messages")],
  ["assistant", t("The chatbot’s messages")],
];

export async function render() {
  const { reading } = screen.state;
  const list = el("div", { class: "transcript", tabindex: -1 });
  const position = el("span", { class: "muted", role: "status" });
  const search = textBox("input", "search", reading.query, { type: "search", maxlength: 200 });

  /** @param {{at?: number, step?: number}} move */
  async function draw(move) {
    /** @type {Page} */
    const page = await engine.call("history.page", { ...reading, ...move });
    Object.assign(reading, { at: page.at, place: undefined });
    position.textContent = describe(page, Boolean(reading.query?.trim()));
    const rows = await Promise.all(page.rows.map((each) => row(each, page.at, () => guarded(() => draw({})))));
    const turn = (/** @type {number} */ at) => go({ at });
    replace(list, [
      page.period && el("p", { class: "banner" }, t("Only {period}.", { period: page.period }), " ", action(t("Show everything"), "everything", () => openMessages({}))),
      pager(page, "top", turn),
      ...rows.flat(),
      page.total ? pager(page, "bottom", turn) : el("p", {}, t("No messages match.")),
    ]);
  }

  /** @param {{at?: number, step?: number}} move */
  const go = (move) => guarded(() => draw(move).then(arrive));
  const refilter = () => {
    Object.assign(reading, { query: search.value, show: show.value });
    return guarded(() => draw({ at: -1, step: reading.query ? 0 : undefined }));
  };

  const [{ families, patterns }] = await Promise.all([engine.call("history.filters"), draw({})]);
  const show = el(
    "select",
    { "data-key": "show", onchange: refilter },
    options(SHOW, reading.show),
    families.length > 0 && el("optgroup", { label: t("Families") }, options(families, reading.show)),
    patterns.length > 0 && el("optgroup", { label: t("Patterns") }, options(patterns, reading.show)),
  );
  search.addEventListener("input", afterPause(() => search.value !== reading.query && refilter()));
  search.addEventListener("keydown", async ({ key, shiftKey }) => {
    if (key !== "Enter") return;
    if (search.value === reading.query) return go({ step: shiftKey ? -1 : 1 });
    await refilter();
    arrive();
  });
  return [
    el("h2", { class: "visually-hidden" }, t("The conversation")),
    el("div", { class: "fields search" }, field(t("Search"), search), field(t("Show"), show)),
    list,
    el(
      "div",
      { class: "stepper" },
      position,
      action(t("Previous"), "previous", () => go({ step: -1 }), "button"),
      action(t("Next"), "next", () => go({ step: 1 }), "button"),
    ),
  ];
}

/** Scroll to the current message, or to the passage in it that was sought. */
export function arrive() {
  const current = document.querySelector(".transcript [aria-current]");
  if (!current) return;
  current.scrollIntoView();
  const passage = current.querySelector(".hit") ?? current.querySelector("mark");
  if (passage && passage.getBoundingClientRect().bottom > innerHeight * 0.8) passage.scrollIntoView({ block: "center" });
}

/** @type {(page: Page, searching: boolean) => string} */
function describe({ stop, stops }, searching) {
  if (!stops) return searching ? t("Nothing found") : t("Nothing marked");
  if (stop) return searching ? t("{stop} of {stops} found", { stop, stops }) : t("{stop} of {stops} marked", { stop, stops });
  return searching
    ? tn("{count} message found", "{count} messages found", { count: stops })
    : tn("{count} message marked", "{count} messages marked", { count: stops });
}

/** @type {(row: import("./types.js").Row, at: number, redraw: () => void) => Promise<import("../dom.js").Child[]>} */
async function row(part, at, redraw) {
  const { index, when, title, fiction, continued, excerpt, stretch, quoted, someQuoted } = part;
  const several = (screen.state.overview?.total ?? 1) > 1;
  const shown = message(excerpt, continued ? t("{when}, continued", { when }) : when);
  const key = `${excerpt.place} ${stretch[1][0]}`;
  const open = screen.state.tool?.at === key ? screen.state.tool : undefined;
  /** @param {import("./screen.js").Tool["kind"]} [kind] */
  function show(kind) {
    screen.state.tool = kind && kind !== open?.kind ? { at: key, kind } : undefined;
    redraw();
  }
  /** @type {(kind: import("./screen.js").Tool["kind"], label: string) => HTMLElement} */
  const opener = (kind, label) => Object.assign(action(label, `${kind} ${key}`, () => show(kind)), { ariaExpanded: String(open?.kind === kind) });
  const quoting = someQuoted && !quoted ? [quoteToggle([stretch], false, key, t("Add the rest to report")), quoteToggle([stretch], true, `part ${key}`)] : quoteToggle([stretch], quoted, key);
  shown.append(el("p", { class: "meta" }, quoting, !excerpt.hidden && opener("mark", t("Mark a passage")), opener("correct", t("Reassign, split or join"))));
  if (open) shown.append(await (await import("./message-tools.js")).toolFor(part, open, () => show()));
  if (index === at) shown.setAttribute("aria-current", "true");
  const heading = several && title && el("header", {}, el("h3", { dir: "auto" }, title), fictionSwitch(excerpt.place[0], fiction));
  return [heading, shown];
}
