// The text box. A very long text stays in it whole, but only its opening is drawn.
import { byId, el } from "../dom.js";
import { linkButton } from "./status.js";

const LONGEST_DRAWN = 60_000;

export const box = /** @type {HTMLTextAreaElement} */ (byId("transcript"));

/** @param {string} text */
export function setText(text) {
  fit(text);
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

export function mountBox() {
  box.addEventListener("paste", (event) => takeIfLong(event, event.clipboardData?.getData("text/plain")));
  box.addEventListener("beforeinput", (event) => takeIfLong(event, event.data));
  box.addEventListener("input", () => fit(box.value));
}

/**
 * @param {Event} event
 * @param {string | null | undefined} text
 */
function takeIfLong(event, text) {
  if (!text || box.textLength + text.length <= LONGEST_DRAWN) return;
  event.preventDefault();
  setText(box.value.slice(0, box.selectionStart) + text + box.value.slice(box.selectionEnd));
}

/** @param {string} text */
function fit(text) {
  const long = text.length > LONGEST_DRAWN;
  const cover = byId("long-text");
  box.classList.toggle("long", long);
  cover.hidden = !long;
  if (!long) return cover.replaceChildren();
  cover.replaceChildren(
    el("p", { class: "opening", dir: "auto" }, text.slice(0, 400)),
    el(
      "div",
      { class: "muted" },
      `All ${text.length.toLocaleString("en")} characters are here. `,
      linkButton("Empty the box", () => {
        setText("");
        box.focus();
      }),
    ),
  );
}
