// The text box. Laying out a million words would freeze the page for many seconds, so a very long
// text is held beside the box, which shows only its opening.
import { byId } from "../dom.js";

const LONGEST_DRAWN = 100_000;
const OPENING = 2_000;

const box = /** @type {HTMLTextAreaElement} */ (byId("transcript"));

/** The whole text, with the `value` and `input` events of a text box. */
class Transcript extends EventTarget {
  /** @type {{text: string, opening: string} | undefined} */
  #held;

  constructor() {
    super();
    box.addEventListener("paste", (event) => this.#intercept(event, event.clipboardData?.getData("text/plain")));
    box.addEventListener("beforeinput", (event) => this.#intercept(event, event.data));
    box.addEventListener("input", (event) => {
      const { inputType, data } = /** @type {InputEvent} */ (event);
      if (this.#held || box.textLength > LONGEST_DRAWN) this.value = box.value;
      else this.dispatchEvent(new InputEvent("input", { inputType, data }));
    });
    byId("empty-box").addEventListener("click", () => {
      this.value = "";
      box.focus();
    });
  }

  get value() {
    return this.#held?.opening === box.value ? this.#held.text : box.value;
  }

  set value(text) {
    const long = text.length > LONGEST_DRAWN;
    box.value = long ? `${text.slice(0, OPENING)}…` : text;
    this.#held = long ? { text, opening: box.value } : undefined;
    byId("long-text").hidden = !long;
    byId("long-size").textContent = long ? `All ${text.length.toLocaleString("en")} characters will be read.` : "";
    this.dispatchEvent(new Event("input"));
  }

  /**
   * @param {Event} event
   * @param {string | null | undefined} data What is about to be inserted.
   */
  #intercept(event, data) {
    const added = data ?? "";
    const { value, selectionStart: start, selectionEnd: end } = box;
    if (this.#held && end - start < value.length) {
      // The opening cannot be edited, but a long chat is often pasted in several goes.
      event.preventDefault();
      if (added.length > 1) this.value = `${this.value}\n\n${added}`;
    } else if (value.length - (end - start) + added.length > LONGEST_DRAWN) {
      event.preventDefault();
      this.value = value.slice(0, start) + added + value.slice(end);
    }
  }
}

export const transcript = new Transcript();
