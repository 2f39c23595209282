// Offers a read by Claude, of conversations or of a note: the preview, then Send, progress and Cancel.
// The worker sends only against the ticket that came with a preview, and the panel holds a ticket only while
// that preview is drawn. Anything that could change the text drops the ticket first.
import { el } from "../dom.js";
import { engine } from "../engine/client.js";
import { watchText } from "../safety/index.js";
import { t, tn } from "../wording.js";
import { describe, drawNames, drawText, recipientNote } from "./preview.js";

/** @typedef {import("./preview.js").Preview} Preview */
/** @typedef {(progress: {done: number, total: number}) => void} OnProgress */

/**
 * @typedef {object} Subject
 * @property {string} title
 * @property {string} offer
 * @property {string} instructions The page that shows the prompt.
 * @property {HTMLElement} [choices] Call `redraw` whenever they change.
 * @property {(names: string) => Promise<Preview>} preview An error's message is shown in its place.
 * @property {(ticket: number, onProgress: OnProgress) => Promise<any>} send It must not reject.
 * @property {(outcome: any) => unknown} onEnd Gets what `send` gave, once the panel is at rest.
 */

document.head.append(el("link", { rel: "stylesheet", href: new URL("claude.css", import.meta.url).href }));

const NAMES_HELP = t("Put commas between them. Emails and phone numbers are hidden for you. Places, jobs and other details are not, so look through the text.");

export class Panel {
  names = el("input", {
    id: "claude-names",
    type: "text",
    maxlength: 5000,
    autocomplete: "off",
    spellcheck: "false",
    "aria-describedby": "claude-names-help",
  });
  #subject;
  #ask = el("button", { id: "ask-claude", type: "button", class: "button" }, t("Ask Claude: see what would be sent"));
  #heading = el("h3", { tabindex: -1 }, t("What would be sent"));
  #summary = el("p", { class: "claude-summary", role: "status" });
  #found = el("div", { tabindex: -1 });
  #text = el("div");
  #send = el("button", { id: "send", type: "button", class: "button primary" }, t("Send to Claude"));
  #preview;
  #bar = el("progress", { id: "claude-progress" });
  #label = el("label", { for: "claude-progress", "aria-live": "polite" });
  #cancel = el("button", { id: "cancel-claude", type: "button", class: "button" }, t("Cancel"));
  #progress = el("div", { class: "claude-progress", hidden: true }, this.#label, this.#cancel, this.#bar);
  #outcome = el("p", { class: "banner", tabindex: -1, hidden: true });
  /** @type {number | undefined} */
  #ticket;
  /** @type {Promise<void> | undefined} */
  #drawing;
  #open = false;
  #outdated = false;

  /** @param {Subject} subject */
  constructor(subject) {
    this.#subject = subject;
    watchText(this.names);
    this.names.addEventListener("input", () => this.redraw());
    this.#ask.addEventListener("click", () => this.show());
    this.#send.addEventListener("click", () => this.#redeem());
    this.#cancel.addEventListener("click", () => engine.call("consent.cancel").catch(() => {}));
    this.#preview = el(
      "div",
      { id: "claude-preview", hidden: true },
      this.#heading,
      recipientNote(),
      subject.choices,
      el("label", { class: "field" }, t("Names to hide (optional)"), this.names),
      el("p", { id: "claude-names-help", class: "muted" }, NAMES_HELP),
      this.#found,
      this.#summary,
      this.#text,
      el(
        "div",
        { class: "actions" },
        this.#send,
        el("button", { type: "button", class: "button", onclick: () => this.#close() }, t("Not now")),
        el("a", { href: subject.instructions, target: "_blank" }, t("Claude's instructions")),
        el("a", { href: "privacy.html", target: "_blank" }, t("Privacy")),
      ),
    );
    this.element = el(
      "section",
      { class: "card claude", "aria-labelledby": "claude-title" },
      el("h2", { id: "claude-title" }, subject.title),
      el("p", {}, subject.offer),
      this.#ask,
      this.#progress,
      this.#outcome,
      this.#preview,
    );
  }

  async open() {
    if (!this.#progress.hidden) return;
    this.#open = true;
    await this.redraw();
  }

  async show() {
    await this.open();
    this.#heading.focus();
  }

  /** Send the preview as it stands. If there is none, this only shows it. */
  async sendAgain() {
    await this.#drawing;
    await (this.#ticket === undefined ? this.show() : this.#redeem());
  }

  /** One preview is made at a time, and one that was overtaken is never drawn. */
  async redraw() {
    this.#hold(undefined);
    this.#outdated = true;
    if (this.#open) await (this.#drawing ??= this.#catchUp());
  }

  /**
   * @param {string} message Said beside the button that was pressed, since the page's notices are far above.
   * @param {boolean} bringIntoView
   */
  say(message, bringIntoView) {
    this.#outcome.textContent = message;
    this.#outcome.hidden = false;
    // Help that has opened meanwhile comes first.
    if (!bringIntoView || document.querySelector("dialog[open]")) return;
    this.#outcome.focus({ preventScroll: true });
    this.#outcome.scrollIntoView({ block: "center" });
  }

  async #catchUp() {
    while (this.#outdated && this.#open) {
      this.#outdated = false;
      const preview = await this.#subject.preview(this.names.value).catch((/** @type {Error} */ error) => error);
      if (!this.#outdated && this.#open) this.#draw(preview);
    }
    this.#drawing = undefined;
  }

  /** @param {Preview | Error} preview */
  #draw(preview) {
    this.#preview.hidden = false;
    if (preview instanceof Error || preview.parts === 0) {
      this.#summary.textContent = preview instanceof Error ? preview.message : t("Claude has already read all of this.");
      this.#found.replaceChildren();
      return this.#text.replaceChildren();
    }
    this.#summary.textContent = describe(preview);
    this.#found.replaceChildren(...drawNames(preview, (name) => this.#hide(name)));
    this.#text.replaceChildren(...drawText(preview));
    this.#send.textContent = preview.resuming ? t("Send what is missing") : t("Send to Claude");
    return this.#hold(preview.ticket);
  }

  /** @param {string} name */
  #hide(name) {
    this.names.value = [this.names.value.replace(/[\s,]+$/, ""), name].filter(Boolean).join(", ");
    // The button is about to go.
    this.#found.focus({ preventScroll: true });
    this.redraw();
  }

  /** @param {number | undefined} ticket */
  #hold(ticket) {
    this.#ticket = ticket;
    this.#send.disabled = ticket === undefined;
  }

  #close() {
    this.#hold(undefined);
    this.#open = false;
    this.#preview.hidden = true;
    this.#text.replaceChildren();
    this.#ask.focus();
  }

  async #redeem() {
    const ticket = this.#ticket;
    if (ticket === undefined) return;
    this.#close();
    this.#advance({ done: 0, total: 1 });
    this.#ask.disabled = this.#outcome.hidden = true;
    this.#progress.hidden = false;
    this.#cancel.focus();
    const outcome = await this.#subject.send(ticket, (progress) => this.#advance(progress));
    this.#progress.hidden = true;
    this.#ask.disabled = false;
    await this.#subject.onEnd(outcome);
  }

  /** @type {OnProgress} */
  #advance({ done, total }) {
    this.#label.textContent =
      total > 1
        ? tn("Claude is reading. {done} of {count} part done.", "Claude is reading. {done} of {count} parts done.", { done, count: total })
        : t("Claude is reading. This can take a minute.");
    if (done) this.#bar.value = done / total;
    else this.#bar.removeAttribute("value");
  }
}
