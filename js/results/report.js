// The report to bring along, or the page for a clinician: the choices, and the page exactly as it will print.
import { download, el } from "../dom.js";
import { engine } from "../engine/client.js";
import { shownCountry } from "../safety/index.js";
import { t, tn } from "../wording.js";
import { forAClinician } from "./clinician.js";
import { paperLanguage } from "./paper-language.js";
import { action, build, checkbox, disclosure, field, loadStyle, textBox, words } from "./parts.js";
import { guarded, replace, screen } from "./screen.js";

/**
 * @typedef {object} Printing What holds for both kinds of page.
 * @property {string} names
 * @property {string} language
 * @property {{own_codes: boolean, hidden_passages: boolean, proposals: boolean}} choices
 * @property {boolean} hasHidden
 * @property {number} undecided
 */
/**
 * One kind of page. `ready` settles once the paper shows every choice so far.
 * @template Preview
 * @typedef {(paper: HTMLElement, redraw: (edit: Promise<unknown>) => unknown, ready: () => Promise<void>) =>
 *   {method: string, draw: (preview: Preview) => void, warning?: HTMLElement, choices: HTMLElement[], actions: HTMLElement[]}} Form
 */
/** @typedef {{excerpt: import("./types.js").Excerpt, stretch: import("./types.js").Stretch, chosen: boolean, inView: boolean}} Quote */

document.addEventListener("country-chosen", () => screen.state.tab === "report" && guarded(screen.redraw));

export async function render() {
  await engine.call("paper.set_country", { country: await shownCountry() });
  const { forClinician } = screen.state;
  const paper = el("div", { class: "paper", tabindex: -1 });
  let upToDate = Promise.resolve();
  /** @type {(edit: Promise<unknown>) => Promise<void>} */
  const redraw = (edit) => (upToDate = guarded(async () => draw(await edit.then(() => engine.call(form.method)))));
  const form = (forClinician ? forAClinician : forATalk)(paper, redraw, () => upToDate);
  /** @type {[Printing, unknown]} */
  const [printing] = await Promise.all([engine.call(form.method), loadStyle("printable.css")]);
  const { choices, undecided } = printing;
  /** @param {Partial<Printing["choices"]>} choice */
  const choose = (choice) => redraw(engine.call("work.set_printing", Object.assign(choices, choice)));
  const hidden = checkbox(t("Include hidden replies about harm"), "hidden", choices.hidden_passages, (on) => choose({ hidden_passages: on }));

  /** @param {any} preview */
  function draw(preview) {
    form.draw(preview);
    paper.lang = preview.language;
    hidden.hidden = !preview.hasHidden && !hidden.contains(document.activeElement);
  }

  draw(printing);
  const names = textBox("input", "names", printing.names, { maxlength: 1000 });
  names.addEventListener("input", () => redraw(engine.call("work.hide_names", { names: names.value })));
  const unconfirmed = tn("Include {count} proposed event that you have not confirmed", "Include {count} proposed events that you have not confirmed", { count: undecided });
  return [
    el("h2", {}, t("A report to bring along")),
    el("p", { class: "muted" }, t("It holds only what you see below.")),
    el("fieldset", { class: "audience", "aria-label": t("Who it is for") }, audience(t("For a talk with someone you trust"), false), audience(t("For a clinician"), true)),
    el(
      "div",
      { class: "card choices" },
      paperLanguage(printing.language, redraw),
      field(t("Names to leave out, with commas between"), names),
      checkbox(t("Include patterns marked in your own words"), "own", choices.own_codes, (on) => choose({ own_codes: on })),
      (undecided > 0 || choices.proposals) && checkbox(unconfirmed, "proposals", choices.proposals, (on) => choose({ proposals: on })),
      hidden,
      form.choices,
    ),
    form.warning,
    // A name typed a moment ago must be gone before the page prints.
    el("div", { class: "actions" }, action(t("Print or save as PDF"), "print", () => upToDate.then(() => print()), "button primary"), form.actions),
    paper,
  ];
}

/** @type {(label: string, forClinician: boolean) => HTMLElement} */
function audience(label, forClinician) {
  const onchange = () => {
    screen.state.forClinician = forClinician;
    guarded(screen.redraw);
  };
  const checked = screen.state.forClinician === forClinician;
  return el("label", { class: "check" }, el("input", { type: "radio", name: "audience", checked, "data-key": `for ${forClinician}`, onchange }), el("span", {}, label));
}

/** @type {Form<{page: import("./types.js").Markup, quotes: Quote[]}>} */
function forATalk(paper, redraw) {
  const quoteList = el("div", { tabindex: -1 });
  const saveHtml = async () => download("second-look-report.html", await engine.call("work.html"), "text/html");
  return {
    method: "work.printable",
    draw({ page, quotes }) {
      paper.replaceChildren(build(page));
      /** @type {(label: string, chosen: boolean) => HTMLElement} */
      const all = (label, chosen) => action(label, `all ${chosen}`, () => redraw(engine.call("choices.quote_all", { chosen })));
      const boxes = quotes.map(({ excerpt, stretch, chosen, inView }) => {
        const said = el("bdi", {}, excerpt.hidden ? t("(a hidden reply)") : words(excerpt));
        const label = [el("b", {}, el("bdi", {}, excerpt.speaker), ": "), said, !inView && el("small", {}, t("Outside what is now in view"))];
        return checkbox(label, `print ${excerpt.place} ${stretch[1][0]}`, chosen, (on) => redraw(engine.call("choices.quote", { stretches: [stretch], chosen: on })));
      });
      replace(quoteList, [quotes.length > 0 && el("div", { class: "actions" }, all(t("Untick all"), false), all(t("Tick every quote"), true)), ...boxes]);
    },
    choices: [disclosure(t("Choose the quotes"), "quotes", quoteList, el("p", { class: "muted" }, t("Add others from the Overview or Messages tab.")))],
    actions: [action(t("Download as HTML"), "html", () => guarded(saveHtml), "button")],
  };
}
