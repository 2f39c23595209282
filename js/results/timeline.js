// The timeline. Python draws it; this makes its columns open their messages.
import { el } from "../dom.js";
import { engine } from "../engine/client.js";
import { t } from "../wording.js";
import { action, build, disclosure, loadStyle } from "./parts.js";
import { openMessages } from "./screen.js";

/**
 * @typedef {object} Timeline
 * @property {import("./types.js").Markup} chart
 * @property {string} note
 * @property {string[]} labels
 * @property {string[]} labelsInline As they stand within a sentence.
 * @property {import("./types.js").Milestone[]} firsts
 * @property {import("./types.js").Milestone[]} names
 * @property {string[]} headings
 * @property {[column: number, cells: string[]][]} rows
 */

export async function render() {
  /** @type {[Timeline, unknown]} */
  const [timeline] = await Promise.all([engine.call("history.timeline"), loadStyle("printable.css")]);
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
  ];
}

/** @param {Timeline} timeline */
function selectable({ chart, labels, labelsInline, rows }) {
  const filled = new Map(rows);
  const columns = labels.map((label, period) => {
    const cells = filled.get(period);
    const name = cells ? t("{period}: {messages} in all", { period: label, messages: cells[1] }) : t("{period}: no messages", { period: label });
    return el("span", { class: "column", "data-period": period, title: name });
  });
  const slider = el("input", { type: "range", min: 0, max: labels.length - 1, value: 0, "aria-label": t("Column") });
  const open = action("", "open column", () => openMessages({ period: slider.valueAsNumber }), "button");
  /** @param {number} period */
  function select(period) {
    slider.valueAsNumber = period;
    slider.setAttribute("aria-valuetext", columns[period].title);
    open.textContent = t("open|Read {period}", { period: labelsInline[period] });
    columns.forEach((column, number) => column.classList.toggle("chosen", number === period));
  }
  slider.addEventListener("input", () => select(slider.valueAsNumber));
  for (const [period, column] of columns.entries()) {
    column.addEventListener("pointerenter", () => select(period));
    column.addEventListener("click", () => openMessages({ period }));
  }
  select(rows[0]?.[0] ?? 0);
  // The columns are too narrow for every hand, so the slider and the table lead to the same places.
  return el(
    "div",
    { class: "timeline" },
    el("div", { class: "drawing" }, build(chart), el("div", { class: "columns", "aria-hidden": "true" }, columns)),
    el("div", { class: "chooser" }, slider, open),
  );
}

/** @param {Timeline} timeline */
function table({ headings, rows }) {
  const body = rows.map(([period, [label, ...cells]]) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, action(label, `period ${period}`, () => openMessages({ period }))),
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
