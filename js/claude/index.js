// Offers the deeper read by Claude, runs it, and says how it went.
import { el } from "../dom.js";
import { engine } from "../engine/client.js";
import { Consent } from "./consent.js";

/**
 * @typedef {object} Page
 * @property {(id: string, ...children: (Node | string)[]) => void} showNotice
 * @property {(state: "working" | "done") => void} setState
 * @property {() => unknown} onChange
 * @property {() => number[]} selected
 */

/** @typedef {{failure: string | null, message: string}} Outcome */

// The ids of the report's own notices, so that the page never shows the same news twice.
const [READ, INCOMPLETE] = ["claude-read", "claude-incomplete"];
const OFFER =
  "Claude, an AI model, can look for the same patterns. It may catch what this device missed, and it can be " +
  "wrong too. Your text would leave this device, so first you see exactly what would be sent.";

/** @type {AbortController | undefined} */
let running;

/**
 * @param {HTMLElement} container
 * @param {Page} page
 */
export function mountClaude(container, page) {
  // A read of the last results must not go on sending once its cancel button is gone.
  running?.abort();
  running = undefined;
  container.replaceChildren(new Panel(page).element);
}

class Panel {
  #page;
  #ask = el("button", { id: "ask-claude", type: "button", class: "button" }, "Ask Claude: see what would be sent");
  #outcome = el("p", { class: "banner", tabindex: -1, hidden: true });
  #consent = new Consent(
    (choice) => this.#send(choice),
    () => this.#close(),
  );
  #bar = el("progress", { id: "claude-progress" });
  #label = el("label", { for: "claude-progress", "aria-live": "polite" });
  #cancel = el("button", { id: "cancel-claude", type: "button", class: "button" }, "Cancel");
  #progress = el("div", { class: "claude-progress", hidden: true }, this.#label, this.#cancel, this.#bar);

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    this.#ask.addEventListener("click", () => this.#open().then(() => this.#consent.focus()));
    this.#cancel.addEventListener("click", () => engine.call("claude.cancel").catch(() => {}));
    this.element = el(
      "section",
      { class: "card claude", "aria-labelledby": "claude-title" },
      el("h2", { id: "claude-title" }, "A deeper read, if you want one"),
      el("p", {}, OFFER),
      this.#ask,
      this.#progress,
      this.#outcome,
      this.#consent.element,
    );
  }

  async #open() {
    try {
      await this.#consent.open(this.#page.selected());
    } catch (error) {
      this.#say(/** @type {Error} */ (error).message);
    }
  }

  #close() {
    this.#consent.element.hidden = true;
    this.#ask.focus();
  }

  /** @param {import("./consent.js").Choice} choice */
  async #send(choice) {
    if (running) return;
    const { signal } = (running = new AbortController());
    this.#begin();
    /** @type {Outcome | null} */
    const outcome = await engine
      .call("claude.send", { ...choice }, { signal, onProgress: (progress) => this.#advance(progress) })
      .catch((error) => ({ failure: error.id, message: `The read by Claude stopped. ${error.message}` }));
    if (signal.aborted) return;
    running = undefined;
    this.#progress.hidden = true;
    this.#ask.disabled = false;
    // Otherwise these results are gone: cleared, replaced, or lost in a crash that the page reports.
    if (outcome && engine.status.state === "ready") await this.#finish(outcome, choice);
  }

  #begin() {
    for (const id of [READ, INCOMPLETE]) this.#page.showNotice(id);
    this.#page.setState("working");
    this.#advance({ done: 0, total: 1 });
    this.#ask.disabled = this.#outcome.hidden = this.#consent.element.hidden = true;
    this.#progress.hidden = false;
    this.#cancel.focus();
  }

  /** @param {{done: number, total: number}} progress */
  #advance({ done, total }) {
    const parts = total > 1 ? ` ${done} of ${total} parts done.` : " This can take a minute.";
    this.#label.textContent = `Claude is reading.${parts}`;
    if (done) this.#bar.value = done / total;
    else this.#bar.removeAttribute("value");
  }

  /**
   * @param {Outcome} outcome
   * @param {import("./consent.js").Choice} choice
   */
  async #finish({ failure, message }, choice) {
    const canRetry = failure && failure !== "no-function";
    this.#say(message);
    this.#outcome.focus({ preventScroll: true });
    try {
      await Promise.all([this.#page.onChange(), canRetry && this.#open()]);
    } finally {
      // A name added since the last try is hidden too.
      const onclick = () => this.#send({ ...choice, names: this.#consent.choice().names });
      const retry = canRetry ? [" ", el("button", { type: "button", class: "link", onclick }, "Retry now")] : [];
      this.#page.showNotice(failure ? READ : INCOMPLETE);
      this.#page.showNotice(failure ? INCOMPLETE : READ, message, ...retry);
      this.#page.setState("done");
    }
  }

  /** @param {string} message Also said here, since the page's notices may be far out of sight. */
  #say(message) {
    this.#outcome.textContent = message;
    this.#outcome.hidden = false;
  }
}
