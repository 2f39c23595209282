// Draws a reflection: the reply, any questions, and the patterns that may fit.
import { el } from "../dom.js";
import { watchText } from "../safety/index.js";

/** @typedef {{kind: string, text: string, phrase: string | null}} Part */
/** @typedef {{code: string, name: string, why: string, confidence: string}} Hypothesis */

/**
 * @typedef {object} View
 * @property {import("../safety/view.js").State} safety
 * @property {string} strategy
 * @property {Part[]} parts
 * @property {Hypothesis[]} hypotheses
 * @property {boolean} lastRound
 * @property {boolean} mayAskClaude
 * @property {boolean} readByClaude
 */

const IN_CRISIS =
  "The check-in stops here, because talking to a person matters more right now. There are people to call at the " +
  "top of this page. Your words are still here, unchanged, in case you want to show them to someone.";
const ABOUT_CONFIDENCE = "Confidence is about how well the words match, not about how serious anything is.";

export const crisisCard = () => card("Your words are kept above", el("p", {}, IN_CRISIS));

/**
 * @param {View} view
 * @param {() => unknown} onAnswer
 */
export function drawReflection(view, onAnswer) {
  const questions = view.parts.filter(({ kind }) => kind === "question");
  const said = view.parts.filter((part) => !questions.includes(part)).map(drawPart);
  const asking = questions.length > 0;
  const title = asking ? (view.lastRound ? "One last round" : "To be clearer") : "Looking back at your note";
  return [card(title, ...said, asking && questionForm(questions, onAnswer)), hypothesisList(view)];
}

/** @param {[string, string][]} answered Each question with its answer. */
export function drawAnswered(answered) {
  const rows = answered.flatMap(([question, answer]) => [el("dt", {}, question), el("dd", { dir: "auto" }, answer)]);
  return rows.length > 0 ? el("dl", { class: "earlier", translate: "no" }, rows) : "";
}

/**
 * @param {string} title
 * @param {...import("../dom.js").Child} children
 */
function card(title, ...children) {
  const heading = el("h2", { id: "reply-title", tabindex: -1 }, title);
  return el("section", { id: "reply", class: "card mirror", "aria-labelledby": "reply-title" }, heading, ...children);
}

/** @param {Part} part */
function drawPart({ kind, text, phrase }) {
  if (!phrase) return el("p", { class: kind }, text);
  return el("p", { class: kind }, el("span", {}, text), " ", el("q", { dir: "auto", translate: "no" }, phrase));
}

/**
 * @param {Part[]} questions
 * @param {() => unknown} onAnswer
 */
function questionForm(questions, onAnswer) {
  const unrecorded = { spellcheck: "false", autocomplete: "off", translate: "no", "data-gramm": "false" };
  const fields = questions.map(() => el("textarea", { rows: 2, dir: "auto", ...unrecorded }));
  fields.forEach((field) => watchText(field));
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    onAnswer();
  };
  return el(
    "form",
    { onsubmit },
    questions.map(({ text }, at) => el("label", { class: "field question" }, text, fields[at])),
    el("p", { class: "muted" }, "Yes or no is enough. Leave it blank to end here."),
    el("div", { class: "actions" }, el("button", { id: "answer", class: "button primary" }, "Continue")),
  );
}

/** @param {View} view */
function hypothesisList({ hypotheses, readByClaude }) {
  const readers = readByClaude ? "Read on this device and by Claude." : "Read on this device.";
  if (hypotheses.length === 0) return el("p", { class: "muted" }, readers);
  /** @param {Hypothesis} hypothesis */
  const row = ({ code, name, why, confidence }) =>
    el(
      "li",
      { "data-code": code },
      el("strong", {}, name),
      el("span", {}, `${confidence} confidence`),
      el("p", { class: "muted" }, why),
    );
  return el(
    "section",
    { class: "hypotheses", "aria-labelledby": "hypotheses-title" },
    el("h2", { id: "hypotheses-title" }, "Patterns that may fit"),
    el("ul", {}, hypotheses.map(row)),
    el("p", { class: "muted" }, `${readers} ${ABOUT_CONFIDENCE}`),
  );
}
