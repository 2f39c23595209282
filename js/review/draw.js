// Draws the message in view, the messages before it and its labels.
import { byId, el } from "../dom.js";
import { t } from "../wording.js";

/** @typedef {import("./types.js").Review} Review */
/** @typedef {import("./types.js").MessageView} MessageView */
/** @typedef {import("./types.js").Cursor} Cursor */
/** @typedef {(change: Partial<Cursor>) => void} Move */

const SPEAKERS = { user: t("Person"), assistant: t("Chatbot") };
const MODES = { check: t("checking findings"), blind: t("coding blind"), ratify: t("ratifying ties") };
const TITLES = { check: t("Findings"), blind: t("Your labels"), ratify: t("Tied votes") };
/** @type {Record<string, string>} */
const STATES = {
  open: t("label|open"),
  accepted: t("label|accepted"),
  rejected: t("label|rejected"),
  added: t("label|added"),
  "not kept": t("label|not kept"),
  present: t("label|present"),
  absent: t("label|absent"),
};
const COVER = t("Hidden, because it may be harmful to read.");

/** @type {(review: Review, id: string) => import("./types.js").Code | undefined} */
const codeOf = (review, id) => review.codes.find((code) => code.id === id);

/** @type {(review: Review, view: MessageView, cursor: Cursor, move: Move) => void} */
export function draw(review, view, cursor, move) {
  /** @type {HTMLSelectElement} */ (byId("conversation")).value = view.conversation;
  Object.assign(byId("turn"), { value: view.turn + 1, max: view.turns });
  /** @type {HTMLInputElement} */ (byId("doubts-first")).checked = view.doubts_first;
  const finished = t("{done} of {all} finished", { done: view.finished_in_all, all: review.messages });
  byId("standing").textContent = [review.coder, MODES[review.mode], review.mode !== "ratify" && finished]
    .filter(Boolean)
    .join(" · ");
  drawContext(view, cursor);
  drawMessage(review, view, cursor, move);
  byId("items-title").textContent = TITLES[review.mode];
  const items = view.items.map((_, at) => itemRow(review, view, at, cursor, move));
  const none = view.near_miss ? t("None, but the model nearly marked this message.") : t("None on this message.");
  byId("items").replaceChildren(...(items.length ? items : [el("li", { class: "muted" }, none)]));
}

/** @type {(view: MessageView, cursor: Cursor) => void} */
function drawContext(view, cursor) {
  const context = byId("context");
  context.hidden = !view.context.length;
  context.replaceChildren(
    ...view.context.map(({ role, text, covered }) =>
      el("p", { dir: "auto" }, el("strong", {}, `${SPEAKERS[role]}: `), covered && !cursor.uncovered ? COVER : text),
    ),
  );
  context.scrollTop = context.scrollHeight;
}

/** @type {(review: Review, view: MessageView, cursor: Cursor, move: Move) => void} */
function drawMessage(review, view, cursor, move) {
  const [first, last] = [Math.min(cursor.anchor, cursor.sentence), Math.max(cursor.anchor, cursor.sentence)];
  const marked = view.items[cursor.item]?.pieces ?? [];
  const pieces = view.pieces.map(({ text, sentence }, at) => {
    const tag = marked.some(([from, to]) => from <= at && at < to) ? "mark" : "span";
    if (sentence === null || review.mode === "ratify") return el(tag, {}, text);
    /** @param {MouseEvent} event */
    const onclick = (event) => move(event.shiftKey ? { sentence } : { sentence, anchor: sentence });
    const chosen = first <= sentence && sentence <= last;
    return el(tag, { class: chosen ? "sentence chosen" : "sentence", "data-sentence": sentence, onclick }, text);
  });
  const hides = !cursor.uncovered && [view, ...view.context].some(({ covered }) => covered);
  const place = [t("message {number} of {all}", { number: view.turn + 1, all: view.turns }), view.finished && " · " + t("finished")];
  byId("message").replaceChildren(
    el("h2", {}, `${SPEAKERS[view.role]} `, el("span", { class: "muted" }, place)),
    el("p", { id: "words", dir: "auto", tabindex: 0 }, view.covered && hides ? COVER : pieces),
    hides ? el("button", { class: "link", type: "button", onclick: () => move({ uncovered: true }) }, t("Show hidden text")) : "",
  );
}

/** @type {(review: Review, view: MessageView, at: number, cursor: Cursor, move: Move) => HTMLElement} */
function itemRow(review, view, at, cursor, move) {
  const { code, state, note } = view.items[at];
  const current = at === cursor.item;
  return el(
    "li",
    { "data-code": code, "data-state": state, "aria-current": current && "true" },
    el(
      "button",
      { type: "button", onclick: () => move({ item: at }) },
      el("span", {}, codeOf(review, code)?.name ?? code),
      el("span", { class: "state" }, STATES[state]),
    ),
    current && el("p", { class: "muted" }, el("code", {}, code), ` ${codeOf(review, code)?.definition ?? ""}`),
    current && note && el("p", { class: "muted" }, note),
  );
}

/** What a screen reader hears of the message and its current label. @type {(review: Review, view: MessageView, cursor: Cursor) => string} */
export function describe(review, view, cursor) {
  const item = view.items[cursor.item];
  const quote = [...byId("words").querySelectorAll("mark")].map((mark) => mark.textContent).join("");
  const label = item ? `${codeOf(review, item.code)?.name ?? item.code}, ${STATES[item.state]}: ${quote}` : t("No labels.");
  return t("{speaker}, message {number}. {label}", { speaker: SPEAKERS[view.role], number: view.turn + 1, label });
}
