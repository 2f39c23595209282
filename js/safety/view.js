// The dialog and the calm note. Every word in them is fixed text from responses.json.

import { el } from "../dom.js";
import { helplineList } from "./helplines.js";

/**
 * @typedef {object} State
 * @property {string | null} level
 * @property {string[]} kinds
 * @property {boolean} [urgent]
 * @property {string[]} [earlier]
 * @property {boolean | null} [minor]
 */
/** @typedef {{helplines: any, responses: any}} Data */

/** @param {State} state */
const allKinds = (state) => [...new Set([...state.kinds, ...(state.earlier ?? [])])];

/** @type {(words: any, state: State) => HTMLElement[]} */
function paragraphs(words, state) {
  const kinds = allKinds(state);
  // Distress goes without saying beside anything graver.
  const graver = Object.keys(words.notes).filter((kind) => kinds.includes(kind) && kind !== "distress");
  const texts = state.urgent
    ? [words.urgent[kinds.find((kind) => kind in words.urgent) ?? "suicide"]]
    : (graver.length ? graver.slice(0, 2) : ["distress"]).map((kind) => words.notes[kind]);
  const past = state.earlier?.length && !state.urgent && graver.every((kind) => state.earlier?.includes(kind));
  return [...texts, past && words.earlier, state.minor && words.minor].filter(Boolean).map((text) => el("p", {}, text));
}

/** @type {(words: any, state: State) => HTMLElement} */
function tellSomeone({ tell }, state) {
  const own = state.urgent ? tell.urgent : tell.calm;
  const message = el("p", { class: "safety-message" }, own);
  const status = el("span", { role: "status" });
  const text = () => message.textContent ?? "";
  async function copy() {
    try {
      await navigator.clipboard.writeText(text());
      status.textContent = "Copied. Paste it into any message.";
    } catch {
      getSelection()?.selectAllChildren(message);
      status.textContent = "The message is selected, ready for you to copy.";
    }
  }
  // Closing the share sheet rejects, which is no fault.
  const share = () => navigator.share({ text: text() }).catch((error) => (error.name === "AbortError" ? null : copy()));
  const onchange = (/** @type {any} */ event) => (message.textContent = event.target.checked ? tell.relative : own);
  return el(
    "details",
    {},
    el("summary", {}, "Tell someone you trust"),
    el("p", {}, "Here is a message you could send. It holds nothing from your text."),
    message,
    el("label", {}, el("input", { type: "checkbox", onchange }), " I am worried about someone else"),
    el(
      "p",
      { class: "safety-ways" },
      el("button", { type: "button", class: "button", onclick: copy }, "Copy message"),
      "share" in navigator && el("button", { type: "button", class: "button", onclick: share }, "Share"),
      status,
    ),
  );
}

/** @type {(data: Data, state: State) => HTMLElement[]} */
const waysToHelp = (data, state) => [
  helplineList(data, { kinds: allKinds(state), minor: state.minor }),
  tellSomeone(data.responses, state),
  el("p", { class: "safety-small" }, data.responses.nobodyAlerted),
];

/** @type {(data: Data, state: State) => HTMLElement} */
export function calmNote(data, state) {
  const help = waysToHelp(data, state);
  const mild = state.level === "low" && !state.earlier?.length;
  return el(
    "section",
    { class: "safety safety-note", "aria-labelledby": "safety-title", "data-level": state.level },
    el("h2", { id: "safety-title" }, data.responses.noteTitle),
    el("div", { role: "status" }, paragraphs(data.responses, state)),
    mild ? el("details", {}, el("summary", {}, "People to talk to"), help) : help,
  );
}

/** @type {(data: Data, state: State) => void} */
export function openDialog(data, state) {
  // Focus starts on the heading, so that a key pressed while typing cannot dial or close.
  const title = el("h2", { id: "crisis-title", tabindex: -1, autofocus: true }, data.responses.urgent.title);
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    { id: "crisis", class: "safety", "aria-labelledby": "crisis-title", "aria-describedby": "crisis-words" },
    el(
      "div",
      {},
      title,
      el("div", { id: "crisis-words" }, paragraphs(data.responses, state)),
      waysToHelp(data, state),
      el(
        "p",
        { class: "safety-ways safety-close" },
        el("button", { type: "button", class: "button", onclick: () => dialog.close() }, "Close"),
        el("small", {}, "Everything you entered is still there."),
      ),
    ),
  );
  document.getElementById("crisis")?.remove();
  document.body.append(dialog);
  dialog.showModal();
}
