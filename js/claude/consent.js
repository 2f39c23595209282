// The step between asking and sending: who gets what, which conversations, which names to hide.
import { el } from "../dom.js";
import { engine } from "../engine/client.js";
import { watchText } from "../safety/index.js";
import { picker } from "./picker.js";
import { describe, drawText } from "./preview.js";
import { recipientNote } from "./recipient.js";

/** @typedef {{indexes: number[], names: string}} Choice */

const TYPING_MS = 200;
const NAMES_HELP =
  "Put commas between them. Emails and phone numbers are hidden for you. Places, jobs and other details are " +
  "not, so look through the text.";

export class Consent {
  #names = el("input", {
    id: "claude-names",
    type: "text",
    maxlength: 5000,
    autocomplete: "off",
    spellcheck: "false",
    "aria-describedby": "claude-names-help",
  });
  #choices = el("div");
  #summary = el("p", { class: "claude-summary", role: "status" });
  #text = el("div");
  #send = el("button", { id: "send", type: "button", class: "button primary" });
  #heading = el("h3", { tabindex: -1 }, "What would be sent");
  /** @type {Set<number>} */
  #picked = new Set();
  #draws = 0;

  /**
   * @param {(choice: Choice) => unknown} onSend
   * @param {() => unknown} onClose
   */
  constructor(onSend, onClose) {
    let timer = 0;
    watchText(this.#names);
    this.#names.addEventListener("input", () => {
      clearTimeout(timer);
      timer = setTimeout(() => this.element.hidden || this.#draw(), TYPING_MS);
    });
    // The names are read at the press, so one typed a moment ago is hidden even if the preview lags.
    this.#send.addEventListener("click", () => onSend(this.choice()));
    this.element = el(
      "div",
      { id: "claude-preview", hidden: true },
      this.#heading,
      recipientNote(),
      this.#choices,
      el("label", { class: "field" }, "Names to hide (optional)", this.#names),
      el("p", { id: "claude-names-help", class: "muted" }, NAMES_HELP),
      this.#summary,
      this.#text,
      el(
        "div",
        { class: "actions" },
        this.#send,
        el("button", { type: "button", class: "button", onclick: onClose }, "Not now"),
        el("a", { href: "system-prompt.html", target: "_blank" }, "Claude's instructions"),
        el("a", { href: "privacy.html", target: "_blank" }, "Privacy"),
      ),
    );
  }

  /** @param {number[]} inView */
  async open(inView) {
    this.#picked = new Set(inView.filter((index) => inView.length === 1 || this.#picked.has(index)));
    const choices = inView.length > 1 && (await engine.call("claude.choices", { indexes: inView }));
    this.#choices.replaceChildren(choices ? picker(choices, this.#picked, () => this.#draw()) : "");
    await this.#draw();
    this.element.hidden = false;
  }

  focus() {
    this.#heading.focus();
  }

  /** @returns {Choice} */
  choice() {
    return { indexes: [...this.#picked].sort((a, b) => a - b), names: this.#names.value };
  }

  async #draw(part = 0) {
    const draw = ++this.#draws;
    /** @type {import("./preview.js").Preview | Error} */
    const preview = await engine.call("claude.preview", { ...this.choice(), part }).catch((error) => error);
    if (draw !== this.#draws) return;
    if (preview instanceof Error) return this.#showNothing(preview.message);
    if (this.#picked.size === 0) return this.#showNothing("Pick a conversation to see its text.");
    if (preview.parts === 0) return this.#showNothing("Claude has already read all of this.");
    const step = this.#text.querySelector(":focus")?.getAttribute("data-step");
    this.#summary.textContent = describe(preview);
    this.#text.replaceChildren(...drawText(preview, (other) => this.#draw(other)));
    /** @type {HTMLElement | null} */ (this.#text.querySelector(`[data-step="${step}"]`))?.focus();
    this.#send.textContent = preview.resuming ? "Send what is missing" : "Send to Claude";
    this.#send.disabled = false;
  }

  /** @param {string} why */
  #showNothing(why) {
    this.#summary.textContent = why;
    this.#text.replaceChildren();
    this.#send.textContent = "Send to Claude";
    this.#send.disabled = true;
  }
}
