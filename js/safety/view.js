// The dialog and the calm note. Every word in them is fixed text.

import { el } from "../dom.js";
import { t } from "../wording.js";
import { emergencyCall, helplineList } from "./helplines.js";

/**
 * @typedef {object} State
 * @property {string | null} level
 * @property {string[]} kinds
 * @property {boolean} [urgent]
 * @property {boolean} [under_way]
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
      status.textContent = t("Copied. Paste it into any message.");
    } catch {
      getSelection()?.selectAllChildren(message);
      status.textContent = t("The message is selected, ready for you to copy.");
    }
  }
  // Closing the share sheet rejects, which is no fault.
  const share = () => navigator.share({ text: text() }).catch((error) => (error.name === "AbortError" ? null : copy()));
  /** @param {any} event */
  function onchange(event) {
    message.textContent = event.target.checked ? tell.relative : own;
    status.textContent = "";
  }
  return el(
    "details",
    {},
    el("summary", {}, t("Tell someone you trust")),
    el("p", {}, t("Here is a message you could send. It holds nothing from your text.")),
    message,
    el("label", {}, el("input", { type: "checkbox", onchange }), " ", t("I am worried about someone else")),
    el(
      "p",
      { class: "safety-ways" },
      el("button", { type: "button", class: "button", onclick: copy }, t("Copy message")),
      "share" in navigator && el("button", { type: "button", class: "button", onclick: share }, t("Share")),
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
    el("div", { role: "status" }, state.under_way && emergencyCall(data), paragraphs(data.responses, state)),
    mild ? el("details", {}, el("summary", {}, t("People to talk to")), help) : help,
  );
}

let giveFocusBack = () => {};

/** A click in the dialog takes the caret away, and focus alone does not bring it back. */
function rememberFocus() {
  const field = /** @type {HTMLTextAreaElement | null} */ (document.activeElement);
  const [start, end] = [field?.selectionStart, field?.selectionEnd];
  return () => {
    if (typeof start !== "number") return field?.focus({ preventScroll: true });
    field?.blur();
    field?.focus();
    field?.setSelectionRange(start, end ?? start);
  };
}

/** @type {(data: Data, state: State) => void} */
export function openDialog(data, state) {
  const old = document.getElementById("crisis");
  // An open dialog is left as it is, unless the emergency number now has to come first.
  if (old?.hasAttribute("open") && (!state.under_way || old.querySelector(".safety-emergency"))) return;
  if (!old?.hasAttribute("open")) giveFocusBack = rememberFocus();
  function close() {
    // Safari before 15.4 knows no dialogs, and shows this one by its styles alone.
    dialog.close?.();
    dialog.removeAttribute("open");
    giveFocusBack();
  }
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key !== "Escape") return;
    // The same press would close a dialog underneath too.
    event.preventDefault();
    close();
  }
  // Focus starts on the heading, so that a key pressed while typing cannot dial or close.
  const title = el("h2", { id: "crisis-title", tabindex: -1, autofocus: true }, data.responses.urgent.title);
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    { id: "crisis", class: "safety", role: "dialog", "aria-labelledby": "crisis-title", "aria-describedby": "crisis-words", onkeydown },
    el(
      "div",
      {},
      title,
      el("div", { id: "crisis-words" }, state.under_way && emergencyCall(data), paragraphs(data.responses, state)),
      waysToHelp(data, state),
      el(
        "p",
        { class: "safety-ways safety-close" },
        el("button", { type: "button", class: "button", onclick: close }, t("Close")),
        el("small", {}, t("Everything you entered is still there.")),
      ),
    ),
  );
  old?.remove();
  document.body.append(dialog);
  dialog.showModal?.();
  dialog.setAttribute("open", "");
  title.focus();
}
