// Draws a reflection: the reply, any questions, and the patterns that may fit.
import { el } from "../dom.js";
import { t } from "../wording.js";
import { questionForm } from "./questions.js";

/** @typedef {{kind: string, text: string, phrase: string | null}} Part */
/** @typedef {{code: string, name: string, why: string, confidence: string}} Hypothesis */

/**
 * @typedef {object} View
 * @property {import("../safety/view.js").State} safety
 * @property {string} strategy
 * @property {Part[]} parts
 * @property {Hypothesis[]} hypotheses
 * @property {boolean} stopped By a crisis or a warning sign.
 * @property {boolean} lastRound
 * @property {boolean} mayAskClaude
 * @property {boolean} readByClaude
 */

const IN_CRISIS = t(
  "The check-in stops here, because talking to a person matters more right now. There are people to call at the top of this page. Your words are still here, unchanged, in case you want to show them to someone.",
);
const ABOUT_CONFIDENCE = t("Confidence is about how well the words match, not about how serious anything is.");

export const crisisCard = () => card(t("Your words are kept above"), el("p", {}, IN_CRISIS));

/**
 * @param {View} view
 * @param {() => unknown} onAnswer
 */
export function drawReflection(view, onAnswer) {
  const questions = view.parts.filter(({ kind }) => kind === "question");
  const said = view.parts.filter((part) => !questions.includes(part)).map(drawPart);
  const asking = questions.length > 0;
  const title = asking ? (view.lastRound ? t("One last round") : t("To be clearer")) : t("Looking back at your note");
  return [card(title, ...said, asking && questionForm(questions.map(({ text }) => text), onAnswer)), hypothesisList(view)];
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

/** @param {View} view */
function hypothesisList({ hypotheses, readByClaude }) {
  const readers = readByClaude ? t("Read on this device and by Claude.") : t("Read on this device.");
  if (hypotheses.length === 0) return el("p", { class: "muted" }, readers);
  /** @param {Hypothesis} hypothesis */
  const row = ({ code, name, why, confidence }) =>
    el(
      "li",
      { "data-code": code },
      el("strong", {}, name),
      el("span", {}, confidence),
      why && el("p", { class: "muted" }, why),
    );
  return el(
    "section",
    { class: "hypotheses", "aria-labelledby": "hypotheses-title" },
    el("h2", { id: "hypotheses-title" }, t("Patterns that may fit")),
    el("ul", {}, hypotheses.map(row)),
    el("p", { class: "muted" }, `${readers} ${ABOUT_CONFIDENCE}`),
  );
}
