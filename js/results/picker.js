// Narrows a history to some of its conversations, by title and date.
import { el } from "../dom.js";
import { engine } from "../engine/client.js";
import { t, tn } from "../wording.js";
import { action, afterPause, checkbox, field, pager, textBox } from "./parts.js";
import { change, guarded, replace, screen } from "./screen.js";

/** @typedef {{index: number, title: string, facts: string[], inView: boolean}} Listed */

/** @param {import("./types.js").Overview} overview */
export async function picker(overview) {
  const wanted = screen.state.picker;
  const title = textBox("input", "picker title", wanted.title, { type: "search" });
  const since = el("input", { type: "date", value: wanted.since, "data-key": "since" });
  const until = el("input", { type: "date", value: wanted.until, "data-key": "until" });
  const list = el("div");

  async function draw(first = 0) {
    const terms = { title: title.value, since: since.value, until: until.value };
    Object.assign(wanted, terms, { first });
    /** @type {import("./types.js").Paging & {rows: Listed[]}} */
    const found = await engine.call("conversations.search", wanted);
    const narrowed = found.total > 0 && found.total < overview.total;
    replace(list, [
      el(
        "div",
        { class: "actions" },
        el("span", { class: "muted", role: "status" }, tn("{count} conversation", "{count} conversations", { count: found.total })),
        narrowed && action(t("Look at these only"), "narrow", () => narrow("narrow", terms)),
        overview.selected.length < overview.total && action(t("Look at all again"), "all", () => narrow("narrow", {})),
      ),
      el("ul", { class: "plain" }, found.rows.map((row) => listed(row, overview.selected.length === 1))),
      pager(found, "picker", (next) => guarded(() => draw(next))),
    ]);
  }

  await draw(wanted.first);
  const oninput = afterPause(() => guarded(draw));
  const search = el("div", { class: "fields search", oninput }, field(t("Title"), title), field(t("date|From"), since), field(t("date|To"), until));
  return el("div", { class: "card" }, search, list);
}

/** @type {(row: Listed, alone: boolean) => HTMLElement} */
function listed({ index, title, facts, inView }, alone) {
  const label = [el("bdi", {}, title), el("small", {}, facts.join(" · "))];
  const choice = checkbox(label, `choose ${index}`, inView, (checked) => narrow("choose", { index, in_view: checked }));
  if (alone && inView) choice.querySelector("input")?.setAttribute("disabled", "");
  return el("li", {}, choice);
}

/** @type {(method: string, params: Record<string, unknown>) => Promise<void>} */
function narrow(method, params) {
  // Pages and columns are counted within the view, so they start again.
  Object.assign(screen.state, { shown: {}, reading: { query: "", show: "all", period: null, at: -1 } });
  return change(`conversations.${method}`, params, t("The results now cover the chosen conversations."));
}
