// The text box. Laying out a million words would freeze the page for many seconds, so the middle
// of a very long text is held beside the box.
import { byId } from "../dom.js";
import { watchText } from "../safety/index.js";
import { tn } from "../wording.js";

const LONGEST_DRAWN = 100_000;
const EDGE = 2_000;
// Stands in the box for the part that is held.
const GAP = "⋯";

export const box = /** @type {HTMLTextAreaElement} */ (byId("transcript"));
const watch = watchText(box);

let held = "";
let [lengthBefore, replacesAll] = [0, true];

export const transcript = {
  get value() {
    return held ? box.value.replace(GAP, () => held) : box.value;
  },

  set value(text) {
    const long = text.length > LONGEST_DRAWN;
    const [opening] = text.slice(0, EDGE).split(GAP);
    const ending = text.slice(-EDGE).replace(/^[^]*⋯/, "");
    held = long ? text.slice(opening.length, text.length - ending.length) : "";
    draw(long ? opening + GAP + ending : text);
  },

  get typed() {
    return watch.typed();
  },
};
watch.whole = () => transcript.value;

/** @param {string} text */
function draw(text) {
  box.value = text;
  lengthBefore = text.length;
  showSize();
  watch.changed();
}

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
  [lengthBefore, replacesAll] = [value.length, end - start === value.length];
  if (held && !replacesAll) {
    if (!added.trim().includes("\n") && added.length < EDGE) return;
    // A long chat is often pasted in several goes.
    event.preventDefault();
    transcript.value += `\n\n${added}`;
  } else if (added.length > EDGE && value.length - (end - start) + added.length > LONGEST_DRAWN) {
    event.preventDefault();
    transcript.value = value.slice(0, start) + added + value.slice(end);
  }
}

box.addEventListener("paste", (event) => intercept(event, event.clipboardData?.getData("text/plain") ?? ""));
box.addEventListener("beforeinput", (event) => intercept(event, event.data ?? ""));
box.addEventListener("input", ({ isTrusted }) => {
  const { value, selectionStart: at } = box;
  const replaced = held && (isTrusted ? replacesAll : !value.includes(GAP));
  if (replaced || value.length > Math.max(LONGEST_DRAWN, lengthBefore + EDGE)) transcript.value = value;
  // One key must not delete all that is held.
  else if (held && !value.includes(GAP)) box.setRangeText(GAP, at, at, "start");
  if (held) showSize();
});
byId("whole-box").addEventListener("click", () => {
  const text = transcript.value;
  held = "";
  draw(text);
  box.focus();
});
byId("empty-box").addEventListener("click", () => {
  transcript.value = "";
  box.focus();
});
