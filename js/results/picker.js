// Narrows a history to some of its conversations by title or marks, and to a period.
import { el } from "../dom.js";
import { engine, EngineError } from "../engine/client.js";
import { t, tn } from "../wording.js";
import { action, afterPause, checkbox, field, pager, textBox } from "./parts.js";
import { guarded, narrow, replace, screen } from "./screen.js";

/** @typedef {{index: number, title: string, facts: string[], inView: boolean}} Listed */

/** @param {import("./types.js").Overview} overview */
export async function picker(overview) {
  const wanted = screen.state.picker;
  // Undo, the timeline and saved work also set the period.
  if (String(overview.period) !== screen.state.period) Object.assign(wanted, { since: overview.period[0] ?? "", until: overview.period[1] ?? "" });
  screen.state.period = String(overview.period);
  const title = textBox("input", "picker title", wanted.title, { type: "search" });
  const since = el("input", { type: "date", max: "9999-12-31", value: wanted.since, "data-key": "since" });
  const until = el("input", { type: "date", max: "9999-12-31", value: wanted.until, "data-key": "until" });
  const list = el("div");

  const terms = () => ({ title: title.value, since: since.value, until: until.value, marked: wanted.marked });

  async function draw(first = 0) {
    Object.assign(wanted, terms(), { first });
    /** @type {import("./types.js").Paging & {rows: Listed[], narrows: boolean}} */
    let found;
    try {
      found = await engine.call("conversations.search", wanted);
    } catch (error) {
      if (!(error instanceof EngineError && error.id === "bad-period")) throw error;
      return replace(list, [el("p", { class: "banner", role: "alert" }, error.message)]);
    }
    const count = found.total ? tn("{count} conversation", "{count} conversations", { count: found.total }) : t("No messages match.");
    replace(list, [
      el(
        "div",
        { class: "actions" },
        el("span", { class: "muted", role: "status" }, count),
        found.narrows && action(t("Look at these only"), "narrow", () => narrow("narrow", terms())),
      ),
      el("ul", { class: "plain" }, found.rows.map((row) => listed(row, overview.selected.length === 1))),
      pager(found, "picker", (next) => guarded(() => draw(next))),
    ]);
  }

  await draw(wanted.first);
  const oninput = afterPause(() => guarded(draw));
  const search = el("div", { class: "fields search", oninput }, overview.total > 1 && field(t("Title"), title), field(t("date|From"), since), field(t("date|To"), until));
  const marked = checkbox(t("Only those with marks or events"), "marked only", wanted.marked, (on) => {
    wanted.marked = on;
    return guarded(draw);
  });
  return el("div", { class: "card" }, search, overview.total > 1 && marked, list);
}

/** @type {(row: Listed, alone: boolean) => HTMLElement} */
function listed({ index, title, facts, inView }, alone) {
  const label = [el("bdi", {}, title), el("small", {}, facts.join(" · "))];
  const choice = checkbox(label, `choose ${index}`, inView, (checked) => narrow("choose", { index, in_view: checked }));
  if (alone && inView) choice.querySelector("input")?.setAttribute("disabled", "");
  return el("li", {}, choice);
}
