// Under a message: mark a passage that was missed, or correct whose it is and where it begins.
import { el } from "../dom.js";
import { engine } from "../engine/client.js";
import { t } from "../wording.js";
import { action, checkbox, field, newId, options, textBox } from "./parts.js";
import { change, screen } from "./screen.js";

/** @typedef {import("./types.js").Row} Row */
/**
 * @typedef {object} Parts
 * @property {{span: [number, number], text: string, words: [offset: number, word: string][]}[]} sentences
 * @property {[id: string, name: string][]} codes
 * @property {[id: string, label: string][]} marks
 * @property {boolean} isLast
 */

/** @type {(row: Row, tool: import("./screen.js").Tool, close: () => void) => Promise<HTMLElement>} */
export async function toolFor(row, tool, close) {
  /** @type {Parts} */
  const parts = await engine.call("choices.parts", { stretch: row.stretch });
  const children = tool.kind === "mark" ? marking(row, parts, tool) : correcting(row, parts);
  return el("div", { class: "card tool" }, children, action(t("Close"), `${tool.kind} ${tool.at}`, close));
}

/** @type {(row: Row, parts: Parts, tool: import("./screen.js").Tool) => import("../dom.js").Child[]} */
function marking({ stretch: [place] }, { sentences, codes, marks }, tool) {
  // What is half chosen outlives a redraw.
  const draft = (tool.draft ??= { id: newId(), ticked: new Set(sentences.length === 1 ? [0] : []), code: "", label: "" });
  const choices = sentences.map(({ text }, number) =>
    checkbox(el("bdi", { translate: "no" }, text), `sentence ${number}`, draft.ticked.has(number), (on) => draft.ticked[on ? "add" : "delete"](number)),
  );
  const code = el("select", { "data-key": "mark code" }, options([["", t("None of the patterns")], ...codes], draft.code));
  const label = textBox("input", "mark label", draft.label, { maxlength: 200 });
  const problem = el("p", { class: "muted", role: "alert" });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const stretches = sentences.filter((_, number) => draft.ticked.has(number)).map(({ span }) => [place, span]);
    if (!stretches.length) return void (problem.textContent = t("Choose at least one sentence."));
    screen.state.tool = undefined;
    change("choices.mark", { id: draft.id, stretches, code: code.value, label: label.value }, t("Marked, and added to the report."));
  }
  const oninput = () => Object.assign(draft, { code: code.value, label: label.value });
  const made = marks.map(([id, name]) => el("li", {}, el("bdi", {}, name), unmarkButton(id)));
  return [
    made.length > 0 && el("ul", { class: "plain firsts" }, made),
    el(
      "form",
      { onsubmit, oninput },
      el("fieldset", {}, el("legend", {}, t("Which sentences?")), choices),
      el("div", { class: "fields" }, field(t("Pattern (optional)"), code), field(t("Your own label (optional)"), label)),
      problem,
      el("button", { class: "button", "data-key": "mark" }, t("Mark and add to report")),
    ),
  ];
}

/** @param {string} id */
export const unmarkButton = (id) => action(t("Remove the mark"), `unmark ${id}`, () => change("choices.unmark", { id }, t("Removed.")));

/** @type {(row: Row, parts: Parts) => import("../dom.js").Child[]} */
function correcting({ excerpt: { place, role }, continued }, { sentences, isLast }) {
  const other = role === "user" ? "assistant" : "user";
  /** @type {(method: string, params: Record<string, unknown>) => Promise<void>} */
  const correct = (method, params) => screen.correct(`corrections.${method}`, { place, ...params }, t("Corrected, and read again."));
  const words = sentences.flatMap((sentence) => sentence.words).slice(continued ? 0 : 1);
  return [
    el(
      "div",
      { class: "actions" },
      action(other === "user" ? t("The person wrote this") : t("The chatbot wrote this"), "reassign", () => correct("reassign", { role: other }), "button"),
      place[1] > 0 && action(t("Join to the message before"), "join before", () => correct("join", {}), "button"),
      !isLast && action(t("Join the next message to it"), "join next", () => correct("join", { place: [place[0], place[1] + 1] }), "button"),
    ),
    words.length > 0 && splitting(sentences, words[0][0], other, (params) => correct("split", params)),
  ];
}

/** @type {(sentences: Parts["sentences"], earliest: number, role: string, split: (params: Record<string, unknown>) => unknown) => HTMLElement} */
function splitting(sentences, earliest, role, split) {
  const offered = sentences.filter(({ words }) => words.some(([offset]) => offset >= earliest));
  const sentence = el("select", { "data-key": "split sentence" }, options(offered.map(({ text }, number) => [String(number), text.slice(0, 80)])));
  const word = el("select", { "data-key": "split word" });
  const speaker = el("select", { "data-key": "split speaker" }, options([["user", t("Person")], ["assistant", t("Chatbot")]], role));
  function listWords() {
    const words = offered[sentence.selectedIndex].words.filter(([offset]) => offset >= earliest);
    const from = (/** @type {number} */ at) => words.slice(at, at + 5).map(([, text]) => text).join(" ");
    word.replaceChildren(...options(words.map(([offset], at) => [String(offset), from(at)])));
  }
  sentence.selectedIndex = Math.max(0, offered.findIndex(({ words }) => words[0][0] >= earliest));
  sentence.addEventListener("change", listWords);
  listWords();
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    split({ offset: Number(word.value), role: speaker.value });
  };
  return el(
    "form",
    { onsubmit },
    el("div", { class: "fields" }, field(t("A new message begins in this sentence"), sentence), field(t("At these words"), word), field(t("Written by"), speaker)),
    el("button", { class: "button", "data-key": "split" }, t("Split the message")),
  );
}
