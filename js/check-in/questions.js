// The open questions: each has Yes, No and Not sure, and a box for the person's own words.
import { el } from "../dom.js";
import { watchText } from "../safety/index.js";
import { t } from "../wording.js";

/** @typedef {{question: string, choice: string | null, field: HTMLTextAreaElement}} Answer */

/** @type {Record<string, string>} */
const CHOICES = { yes: t("Yes"), no: t("No"), unsure: t("Not sure") };

/** @type {WeakMap<Element, Answer>} */
const answerIn = new WeakMap();

/** @param {Element} area */
export const answersIn = (area) => [...area.querySelectorAll(".question")].flatMap((row) => answerIn.get(row) ?? []);

/** @param {Answer} answer */
export const inWords = ({ choice, field }) =>
  choice && field.value.trim() ? `${CHOICES[choice]}. ${field.value}` : choice ? CHOICES[choice] : field.value;

/**
 * A question that is already on the page keeps its row, and with it whatever was chosen and typed.
 * @param {string[]} questions
 * @param {() => unknown} onAnswer
 */
export function questionForm(questions, onAnswer) {
  const shown = [...document.querySelectorAll(".question")];
  const rows = questions.map((text) => shown.find((row) => answerIn.get(row)?.question === text) ?? questionRow(text));
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    onAnswer();
  };
  return el(
    "form",
    { onsubmit },
    rows,
    el("p", { class: "muted" }, t("A button is enough. Leave everything blank to end here.")),
    el("div", { class: "actions" }, el("button", { id: "answer", class: "button primary" }, t("Continue"))),
  );
}

/** @param {string} question */
function questionRow(question) {
  const unrecorded = { spellcheck: "false", autocomplete: "off", translate: "no", "data-gramm": "false" };
  const placeholder = t("Or in your own words");
  const field = el("textarea", { rows: 2, dir: "auto", "aria-label": question, placeholder, ...unrecorded });
  watchText(field);
  /** @type {Answer} */
  const answer = { question, choice: null, field };
  const buttons = Object.entries(CHOICES).map(([value, label]) =>
    el("button", { type: "button", class: "button", value, "aria-pressed": "false", onclick: () => choose(value) }, label),
  );
  /** @param {string} choice Pressed again, it is taken back. */
  function choose(choice) {
    answer.choice = answer.choice === choice ? null : choice;
    for (const button of buttons) button.setAttribute("aria-pressed", String(button.value === answer.choice));
  }
  const row = el("fieldset", { class: "question" }, el("legend", {}, question), el("div", { class: "choices" }, buttons), field);
  answerIn.set(row, answer);
  return row;
}
