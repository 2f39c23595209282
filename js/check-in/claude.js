// Offers Claude's reading of the note, and shows exactly what would be sent first.
import { recipientNote } from "../claude/recipient.js";
import { el } from "../dom.js";
import { engine } from "../engine/client.js";
import { watchText } from "../safety/index.js";

const OFFER =
  "Claude, an AI model, may notice what this device missed. It only labels the note and writes none of the " +
  "reply. You see what would be sent, and decide, first.";
const NAMES_HELP = "Put commas between names. Emails and phone numbers are hidden for you; other details are not.";

/** @param {(names: string, signal: AbortSignal) => Promise<unknown>} onSend */
export function claudeOffer(onSend) {
  const ask = el("button", { id: "ask-claude", type: "button", class: "button" }, "Ask Claude: see what would be sent");
  const heading = el("h3", { tabindex: -1 }, "What would be sent");
  const names = el("input", { id: "claude-names", maxlength: 5000, autocomplete: "off", spellcheck: "false" });
  const text = el("p", { dir: "auto" });
  const send = el("button", { id: "send", type: "button", class: "button primary" }, "Send to Claude");
  const cancel = el("button", { id: "cancel-claude", type: "button", class: "button" }, "Not now");
  const status = el("p", { class: "muted", role: "status" });
  const preview = el(
    "div",
    { id: "claude-preview", hidden: true },
    heading,
    recipientNote(),
    el("label", { class: "field" }, "Names to hide (optional)", names),
    el("p", { class: "muted" }, NAMES_HELP),
    el("div", { class: "claude-text", tabindex: 0, translate: "no", role: "region", "aria-label": "Your note" }, text),
    el("div", { class: "actions" }, send, cancel, el("a", { href: "check-in-prompt.html", target: "_blank" }, "Claude's instructions")),
    status,
  );
  /** @type {AbortController | undefined} */
  let sending;

  async function draw() {
    /** @type {string[] | Error} */
    const runs = await engine.call("checkin.preview", { names: names.value }).catch((error) => error);
    send.disabled = runs instanceof Error || Boolean(sending);
    if (runs instanceof Error) return text.replaceChildren(runs.message);
    return text.replaceChildren(...runs.map((run, at) => (at % 2 ? el("span", { class: "claude-mask" }, run) : run)));
  }

  /** @param {AbortController | undefined} controller */
  function setSending(controller) {
    sending = controller;
    send.disabled = Boolean(sending);
    cancel.textContent = sending ? "Cancel" : "Not now";
    status.textContent = sending ? "Claude is reading. This can take a minute." : "";
  }

  watchText(names);
  names.addEventListener("input", draw);
  ask.addEventListener("click", async () => {
    await draw();
    preview.hidden = false;
    heading.focus();
  });
  cancel.addEventListener("click", () => {
    sending?.abort();
    preview.hidden = true;
    ask.focus();
  });
  send.addEventListener("click", async () => {
    const controller = new AbortController();
    setSending(controller);
    cancel.focus();
    await onSend(names.value, controller.signal);
    setSending(undefined);
  });
  const title = el("h2", { id: "claude-title" }, "A second reading, if you want one");
  return el("section", { class: "card claude", "aria-labelledby": "claude-title" }, title, el("p", {}, OFFER), ask, preview);
}
