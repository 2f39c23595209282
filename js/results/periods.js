// Two periods side by side.
import { el } from "../dom.js";
import { engine, EngineError } from "../engine/client.js";
import { t } from "../wording.js";
import { afterPause, field } from "./parts.js";
import { guarded, replace, screen } from "./screen.js";

/** @typedef {{periods: string[][], headings: string[], rows: string[][]}} Comparison */

/** @returns {Promise<Comparison | Error | null>} */
const compared = () =>
  engine.call("conversations.side_by_side", { periods: screen.state.periods }).catch((error) => {
    if (error instanceof EngineError && error.id === "bad-period") return error;
    throw error;
  });

export async function twoPeriods() {
  const first = await compared();
  if (!first) return null;
  const shown = el("div", {}, table(first));
  const boxes = (first instanceof Error ? screen.state.periods : first.periods).map((period, row) =>
    period.map((value, end) => el("input", { type: "date", max: "9999-12-31", value, "data-key": `period ${row} ${end}` })),
  );
  const redraw = afterPause(() => guarded(async () => replace(shown, [table(await compared())])));
  function oninput() {
    screen.state.periods = boxes.map((period) => period.map(({ value }) => value));
    redraw();
  }
  const names = [t("First period"), t("Second period")];
  const choosers = boxes.map(([since, until], row) =>
    el("fieldset", { oninput }, el("legend", {}, names[row]), el("div", { class: "fields" }, field(t("date|From"), since), field(t("date|To"), until))),
  );
  const note = t("Patterns are counted in messages, so a busier period tends to have more. Fewer marks are not an all-clear.");
  return el("section", { class: "periods" }, el("h2", {}, t("Two periods side by side")), el("div", { class: "choosers" }, choosers), shown, el("p", { class: "muted" }, note));
}

/** @param {Comparison | Error | null} comparison */
function table(comparison) {
  if (!comparison) return null;
  if (comparison instanceof Error) return el("p", { class: "banner", role: "alert" }, comparison.message);
  const head = el("tr", {}, el("td"), comparison.headings.map((heading) => el("th", { scope: "col" }, heading)));
  const rows = comparison.rows.map(([name, ...cells]) => el("tr", {}, el("th", { scope: "row" }, name), cells.map((cell) => el("td", {}, cell))));
  return el("table", {}, el("thead", {}, head), el("tbody", {}, rows));
}
