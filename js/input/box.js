// The text box. Laying out a million words would freeze the page for many seconds, so a very long
// text is held beside the box, which shows only its opening.
import { byId } from "../dom.js";
import { watchText } from "../safety/index.js";
import { tn } from "../wording.js";

const LONGEST_DRAWN = 100_000;
const OPENING = 2_000;

export const box = /** @type {HTMLTextAreaElement} */ (byId("transcript"));
const watch = watchText(box);

/** @type {{text: string, opening: string} | undefined} */
let held;
// What the box showed before the edit under way, if that edit has to leave the opening whole.
let beforeEdit = "";

export const transcript = {
  /** The whole text. The opening cannot be edited, but the person can type above and below it. */
  get value() {
    const at = held ? box.value.indexOf(held.opening) : -1;
    if (!held || at < 0) return box.value;
    return [box.value.slice(0, at), held.text, box.value.slice(at + held.opening.length)].filter(Boolean).join("\n");
  },

  set value(text) {
    const long = text.length > LONGEST_DRAWN;
    box.value = long ? `${text.slice(0, OPENING)}…` : text;
    held = long ? { text, opening: box.value } : undefined;
    showSize();
    watch.changed();
  },

  get typed() {
    return watch.typed();
  },
};
watch.whole = () => transcript.value;

function showSize() {
  const count = transcript.value.length;
  byId("long-text").hidden = !held;
  byId("long-size").textContent = held ? tn("All {count} character will be read.", "All {count} characters will be read.", { count }) : "";
}

/**
 * @param {Event} event
 * @param {string} added What is about to be inserted.
 */
function intercept(event, added) {
  const { value, selectionStart: start, selectionEnd: end } = box;
  beforeEdit = held && end - start < value.length ? value : "";
  if (held && beforeEdit) {
    const at = value.indexOf(held.opening);
    if (event.type === "paste" || added.trim().includes("\n")) {
      // A long chat is often pasted in several goes.
      event.preventDefault();
      transcript.value = `${transcript.value}\n\n${added}`;
    } else if (added && end > at && start < at + held.opening.length) box.setSelectionRange(value.length, value.length);
  } else if (value.length - (end - start) + added.length > LONGEST_DRAWN) {
    event.preventDefault();
    transcript.value = value.slice(0, start) + added + value.slice(end);
  }
}

box.addEventListener("paste", (event) => intercept(event, event.clipboardData?.getData("text/plain") ?? ""));
box.addEventListener("beforeinput", (event) => intercept(event, event.data ?? ""));
box.addEventListener("input", (event) => {
  if (held && box.value.includes(held.opening)) showSize();
  else if (held && beforeEdit && event.isTrusted) {
    box.value = beforeEdit;
    watch.changed();
  } else if (held || box.textLength > LONGEST_DRAWN) transcript.value = box.value;
});
byId("empty-box").addEventListener("click", () => {
  transcript.value = "";
  box.focus();
});
