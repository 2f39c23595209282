// The timeline. Python draws it; this makes its columns open their messages.
import { byId, el } from "../dom.js";
import { engine } from "../engine/client.js";
import { t } from "../wording.js";
import { action, build, disclosure, loadStyle } from "./parts.js";
import { twoPeriods } from "./periods.js";
import { narrow, openMessages } from "./screen.js";

/**
 * @typedef {object} Timeline
 * @property {import("./types.js").Markup} chart
 * @property {string} note
 * @property {string[]} labels
 * @property {string[]} labelsInline As they stand within a sentence.
 * @property {([since: string, until: string] | null)[]} days Of each column that is longer than a day.
 * @property {import("./types.js").Milestone[]} firsts
 * @property {import("./types.js").Milestone[]} names
 * @property {string[]} headings
 * @property {[column: number, cells: string[]][]} rows
 */

const FINGER_PX = 24;
// Taken by the hours, and on a wide page by the rows' titles too.
const [NARROW_INDENT_PX, WIDE_INDENT_PX] = [36, 228];

/** @type {number | undefined} The most columns that are drawn, where each has to be wide enough to tap. */
let columns;

function columnsThatFit() {
  const wide = matchMedia("(min-width: 40rem)").matches;
  if (wide && !matchMedia("(pointer: coarse)").matches) return undefined;
  return Math.max(4, Math.floor((byId("results").clientWidth - (wide ? WIDE_INDENT_PX : NARROW_INDENT_PX)) / FINGER_PX));
}

/** @param {number} period */
const openColumn = (period) => openMessages({ period, columns });

export async function render() {
  columns = columnsThatFit();
  /** @type {[Timeline, unknown]} */
  const [timeline] = await Promise.all([engine.call("history.timeline", { columns }), loadStyle("printable.css")]);
  const firsts = [
    ...timeline.firsts,
    ...timeline.names.map((name) => ({ ...name, text: t("“{term}”, in your own words", { term: name.text }) })),
  ].sort((a, b) => (a.column ?? 0) - (b.column ?? 0));
  const first = (/** @type {import("./types.js").Milestone} */ { when, text, place }) =>
    el("li", {}, el("bdi", {}, text), action(when, `first ${text}`, () => openMessages({ place })));
  return [
    el("h2", {}, t("How it went over time")),
    el("p", { class: "muted" }, timeline.note, " ", t("Select one to read it.")),
    selectable(timeline),
    disclosure(t("The same as a table"), "table", table(timeline)),
    firsts.length > 0 && el("section", {}, el("h2", {}, t("First appearances")), el("ul", { class: "plain firsts" }, firsts.map(first))),
    await twoPeriods(),
  ];
}

/** @param {Timeline} timeline */
function selectable({ chart, labels, labelsInline, days, rows }) {
  const filled = new Map(rows);
  const strips = labels.map((label, period) => {
    const cells = filled.get(period);
    const name = cells ? t("{period}: {messages} in all", { period: label, messages: cells[1] }) : t("{period}: no messages", { period: label });
    return el("span", { class: "column", "data-period": period, title: name });
  });
  const slider = el("input", { type: "range", min: 0, max: labels.length - 1, value: 0, "aria-label": t("Column") });
  const open = action("", "open column", () => openColumn(slider.valueAsNumber), "button");
  const zoom = action(t("Look closer at this period"), "zoom", () => {
    const [since, until] = days[slider.valueAsNumber] ?? [];
    return narrow("zoom", { since, until });
  });
  /** @param {number} period */
  function select(period) {
    slider.valueAsNumber = period;
    slider.setAttribute("aria-valuetext", strips[period].title);
    zoom.hidden = !days[period] || !filled.has(period);
    open.textContent = t("open|Read {period}", { period: labelsInline[period] });
    strips.forEach((column, number) => column.classList.toggle("chosen", number === period));
  }
  slider.addEventListener("input", () => select(slider.valueAsNumber));
  for (const [period, column] of strips.entries()) {
    column.addEventListener("pointerenter", () => select(period));
    column.addEventListener("click", () => openColumn(period));
  }
  select(rows[0]?.[0] ?? 0);
  // The columns are too narrow for every hand, so the slider and the table lead to the same places.
  return el(
    "div",
    { class: "timeline" },
    el("div", { class: "drawing" }, build(chart), el("div", { class: "columns", "aria-hidden": "true" }, strips)),
    el("div", { class: "chooser" }, slider, open, zoom),
  );
}

/** @param {Timeline} timeline */
function table({ headings, rows }) {
  const body = rows.map(([period, [label, ...cells]]) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, action(label, `period ${period}`, () => openColumn(period))),
      cells.map((cell) => el("td", {}, cell)),
    ),
  );
  const head = el("tr", {}, headings.map((heading) => el("th", { scope: "col" }, heading)));
  return el(
    "div",
    { class: "scrolls", tabindex: 0, role: "region", "aria-label": t("The timeline as a table") },
    el("table", {}, el("thead", {}, head), el("tbody", {}, body)),
  );
}
