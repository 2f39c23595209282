// The report to bring along: the choices, and the page exactly as it will print.
import { download, el } from "../dom.js";
import { engine } from "../engine/client.js";
import { t } from "../wording.js";
import { action, build, checkbox, disclosure, field, loadStyle, textBox, words } from "./parts.js";
import { guarded, replace } from "./screen.js";

/**
 * @typedef {object} Printable
 * @property {import("./types.js").Markup} page
 * @property {{excerpt: import("./types.js").Excerpt, stretch: import("./types.js").Stretch, chosen: boolean, inView: boolean}[]} quotes
 * @property {string} names
 * @property {{own_codes: boolean, hidden_passages: boolean}} choices
 * @property {boolean} hasHidden
 */

export async function render() {
  /** @type {[Printable, unknown]} */
  const [printable] = await Promise.all([engine.call("work.printable"), loadStyle("printable.css")]);
  const { choices, hasHidden } = printable;
  const paper = el("div", { class: "paper" });
  const quoteList = el("div", { tabindex: -1 });
  let upToDate = Promise.resolve();

  /** @param {Promise<unknown>} edit */
  const redraw = (edit) => (upToDate = guarded(async () => draw(await edit.then(() => engine.call("work.printable")))));
  /** @param {Partial<Printable["choices"]>} choice */
  const choose = (choice) => redraw(engine.call("work.set_printing", Object.assign(choices, choice)));

  /** @param {Printable} printable */
  function draw({ page, quotes }) {
    paper.replaceChildren(build(page));
    /** @type {(label: string, chosen: boolean) => HTMLElement} */
    const all = (label, chosen) => action(label, `all ${chosen}`, () => redraw(engine.call("choices.quote_all", { chosen })));
    const boxes = quotes.map(({ excerpt, stretch, chosen, inView }) => {
      const said = el("bdi", {}, excerpt.hidden ? t("(a hidden reply)") : words(excerpt));
      const label = [el("b", {}, el("bdi", {}, excerpt.speaker), ": "), said, !inView && el("small", {}, t("Outside what is now in view"))];
      return checkbox(label, `print ${excerpt.place} ${stretch[1][0]}`, chosen, (on) => redraw(engine.call("choices.quote", { stretches: [stretch], chosen: on })));
    });
    replace(quoteList, [quotes.length > 0 && el("div", { class: "actions" }, all(t("Untick all"), false), all(t("Tick every quote"), true)), ...boxes]);
  }

  draw(printable);
  const names = textBox("input", "names", printable.names, { maxlength: 1000 });
  names.addEventListener("input", () => redraw(engine.call("work.hide_names", { names: names.value })));
  const saveHtml = async () => download("second-look-report.html", await engine.call("work.html"), "text/html");
  return [
    el("h2", {}, t("A report to bring along")),
    el("p", { class: "muted" }, t("For a talk with someone you trust. It holds only what you see below.")),
    el(
      "div",
      { class: "card choices" },
      field(t("Names to leave out, with commas between"), names),
      checkbox(t("Include patterns marked in your own words"), "own", choices.own_codes, (on) => choose({ own_codes: on })),
      hasHidden && checkbox(t("Include hidden replies about harm"), "hidden", choices.hidden_passages, (on) => choose({ hidden_passages: on })),
      disclosure(t("Choose the quotes"), "quotes", quoteList, el("p", { class: "muted" }, t("Add others from the Overview or Messages tab."))),
    ),
    el(
      "div",
      { class: "actions" },
      // A name typed a moment ago must be gone before the page prints.
      action(t("Print or save as PDF"), "print", () => upToDate.then(() => print()), "button primary"),
      action(t("Download as HTML"), "html", () => guarded(saveHtml), "button"),
    ),
    paper,
  ];
}
