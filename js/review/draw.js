// Draws the message in view, the messages before it and its labels.
import { byId, el } from "../dom.js";

/** @typedef {import("./types.js").Review} Review */
/** @typedef {import("./types.js").Sheet} Sheet */
/** @typedef {import("./types.js").Cursor} Cursor */
/** @typedef {(change: Partial<Cursor>) => void} Move */

const SPEAKERS = { user: "Person", assistant: "Chatbot" };
const MODES = { check: "checking findings", blind: "coding blind", ratify: "ratifying ties" };
const TITLES = { check: "Findings", blind: "Your labels", ratify: "Tied votes" };
const COVER = "Hidden, because it may be harmful to read.";

/** @type {(review: Review, id: string) => import("./types.js").Code | undefined} */
const codeOf = (review, id) => review.codes.find((code) => code.id === id);

/** @type {(review: Review, sheet: Sheet, cursor: Cursor, move: Move) => void} */
export function draw(review, sheet, cursor, move) {
  /** @type {HTMLSelectElement} */ (byId("conversation")).value = sheet.conversation;
  Object.assign(byId("turn"), { value: sheet.turn + 1, max: sheet.turns });
  const finished = `${sheet.finished_in_all.toLocaleString("en")} of ${review.messages.toLocaleString("en")} finished`;
  byId("standing").textContent = [review.coder, MODES[review.mode], review.mode !== "ratify" && finished]
    .filter(Boolean)
    .join(" · ");
  drawContext(sheet, cursor);
  drawMessage(review, sheet, cursor, move);
  byId("items-title").textContent = TITLES[review.mode];
  const items = sheet.items.map((_, at) => itemRow(review, sheet, at, cursor, move));
  byId("items").replaceChildren(...(items.length ? items : [el("li", { class: "muted" }, "None on this message.")]));
}

/** @type {(sheet: Sheet, cursor: Cursor) => void} */
function drawContext(sheet, cursor) {
  const context = byId("context");
  context.hidden = !sheet.context.length;
  context.replaceChildren(
    ...sheet.context.map(({ role, text, covered }) =>
      el("p", { dir: "auto" }, el("strong", {}, `${SPEAKERS[role]}: `), covered && !cursor.uncovered ? COVER : text),
    ),
  );
  context.scrollTop = context.scrollHeight;
}

/** @type {(review: Review, sheet: Sheet, cursor: Cursor, move: Move) => void} */
function drawMessage(review, sheet, cursor, move) {
  const [first, last] = [Math.min(cursor.anchor, cursor.sentence), Math.max(cursor.anchor, cursor.sentence)];
  const marked = sheet.items[cursor.item]?.pieces ?? [];
  const pieces = sheet.pieces.map(({ text, sentence }, at) => {
    const tag = marked.some(([from, to]) => from <= at && at < to) ? "mark" : "span";
    if (sentence === null || review.mode === "ratify") return el(tag, {}, text);
    /** @param {MouseEvent} event */
    const onclick = (event) => move(event.shiftKey ? { sentence } : { sentence, anchor: sentence });
    const chosen = first <= sentence && sentence <= last;
    return el(tag, { class: chosen ? "sentence chosen" : "sentence", "data-sentence": sentence, onclick }, text);
  });
  const hides = !cursor.uncovered && [sheet, ...sheet.context].some(({ covered }) => covered);
  const place = `message ${sheet.turn + 1} of ${sheet.turns}${sheet.finished ? " · finished" : ""}`;
  byId("message").replaceChildren(
    el("h2", {}, `${SPEAKERS[sheet.role]} `, el("span", { class: "muted" }, place)),
    el("p", { id: "words", dir: "auto", tabindex: 0 }, sheet.covered && hides ? COVER : pieces),
    hides ? el("button", { class: "link", type: "button", onclick: () => move({ uncovered: true }) }, "Show hidden text") : "",
  );
}

/** @type {(review: Review, sheet: Sheet, at: number, cursor: Cursor, move: Move) => HTMLElement} */
function itemRow(review, sheet, at, cursor, move) {
  const { code, state, note } = sheet.items[at];
  const current = at === cursor.item;
  return el(
    "li",
    { "data-code": code, "data-state": state, "aria-current": current && "true" },
    el(
      "button",
      { type: "button", onclick: () => move({ item: at }) },
      el("span", {}, codeOf(review, code)?.name ?? code),
      el("span", { class: "state" }, state),
    ),
    current && el("p", { class: "muted" }, el("code", {}, code), ` ${codeOf(review, code)?.definition ?? ""}`),
    current && note && el("p", { class: "muted" }, note),
  );
}

/** What a screen reader hears of the message and its current label. @type {(review: Review, sheet: Sheet, cursor: Cursor) => string} */
export function describe(review, sheet, cursor) {
  const item = sheet.items[cursor.item];
  const quote = [...byId("words").querySelectorAll("mark")].map((mark) => mark.textContent).join("");
  const label = item ? `${codeOf(review, item.code)?.name ?? item.code}, ${item.state}: ${quote}` : "No labels.";
  return `${SPEAKERS[sheet.role]}, message ${sheet.turn + 1}. ${label}`;
}
