// Draws who would get the text, and exactly what would be sent, one request at a time.
import { el } from "../dom.js";
import { engine } from "../engine/client.js";
import { t, tn } from "../wording.js";

/**
 * @typedef {object} Preview
 * @property {number} ticket
 * @property {number} parts
 * @property {number} messages
 * @property {Record<string, number>} masked
 * @property {[name: string, times: number][]} names As they were understood.
 * @property {string[]} suggested
 * @property {Line[]} lines Those of the first part.
 * @property {boolean} [resuming]
 * @property {boolean} [note] A note has no speaker or number.
 */

/** @typedef {{number: number, role: string, context: boolean, folded: boolean, runs: string[]}} Line */

export function recipientNote() {
  return el(
    "dl",
    { class: "claude-facts" },
    el("dt", {}, t("Who gets it")),
    el("dd", {}, t("Anthropic, the US company that makes Claude. It goes there through this site's server.")),
    el("dt", {}, t("How long it is kept")),
    el("dd", {}, t("Anthropic may keep it for up to 30 days, or up to 2 years if its safety checks flag it, which talk of harm could cause. It says it does not train on it. This site stores and logs none of it.")),
  );
}

/** @param {Preview} preview */
export function describe({ messages, masked, resuming, note }) {
  const amount = resuming
    ? tn("{count} message that Claude has not read.", "{count} messages that Claude has not read.", { count: messages })
    : tn("{count} message.", "{count} messages.", { count: messages });
  const hidden = [
    masked.name && tn("{count} name", "{count} names", { count: masked.name }),
    masked.email && tn("{count} email", "{count} emails", { count: masked.email }),
    masked.phone && tn("{count} phone number", "{count} phone numbers", { count: masked.phone }),
  ].filter(Boolean);
  const masks = hidden.length ? t("Hidden: {details}.", { details: hidden.join(", ") }) : t("Nothing was found to hide.");
  return note ? masks : `${amount} ${masks}`;
}

/**
 * @param {Preview} preview
 * @param {(name: string) => unknown} hide
 */
export function drawNames({ names, suggested }, hide) {
  const counts = names.map(([name, count]) => {
    const times = tn("{name}: hidden {count} time", "{name}: hidden {count} times", { name, count });
    return el("li", { dir: "auto" }, count ? times : el("b", {}, t("{name}: not found in this text", { name })));
  });
  const buttons = suggested.map((name) => {
    const label = { "aria-label": t("Hide {name}", { name }), translate: "no" };
    return el("button", { type: "button", class: "button", onclick: () => hide(name), ...label }, name);
  });
  return [
    counts.length ? el("ul", { class: "claude-counts" }, counts) : "",
    buttons.length ? el("p", { class: "claude-suggested" }, el("span", {}, t("These look like names, and would be sent. Tap one to hide it.")), buttons) : "",
  ];
}

/** @param {Preview} preview */
export function drawText({ ticket, lines, parts, note = false }) {
  const label = { role: "region", "aria-label": t("The text that would be sent") };
  const text = el("div", { class: "claude-text", tabindex: 0, translate: "no", ...label });
  const place = el("span", { class: "muted", "aria-live": "polite" });
  let wanted = 0;

  /** @type {(part: number, lines: Line[]) => void} */
  function show(part, shown) {
    text.replaceChildren(...shown.map((line) => drawLine(line, note)));
    text.scrollTop = 0;
    place.textContent = t("Part {part} of {parts}", { part: part + 1, parts });
  }

  /** @type {(name: string, step: number) => HTMLElement} */
  function turnPage(name, step) {
    const onclick = () => {
      const part = (wanted = (wanted + step + parts) % parts);
      // This fails only if the ticket has lapsed, and then another preview is on its way.
      engine.call("consent.lines", { ticket, part }).then((shown) => show(part, shown), () => {});
    };
    return el("button", { type: "button", class: "link", onclick }, name);
  }

  show(0, lines);
  if (parts === 1) return [text];
  return [text, el("div", { class: "claude-pager" }, turnPage(t("Previous part"), -1), place, turnPage(t("Next part"), 1))];
}

/** @type {(line: Line, bare: boolean) => HTMLElement} */
function drawLine({ number, role, context, folded, runs }, bare) {
  const facts = [t("Message {number}", { number }), role === "user" ? t("Person") : t("Chatbot")];
  if (context) facts.push(t("sent as context only"));
  const pieces = runs.map((run, at) => (at % 2 ? el("span", { class: "claude-mask" }, run) : run));
  const words = el("p", { dir: "auto" }, pieces);
  return el(
    "div",
    {},
    !bare && el("p", { class: "claude-speaker" }, facts.join(" · ")),
    folded ? el("details", {}, el("summary", {}, t("This may be hard to read. It is sent too. Show it")), words) : words,
  );
}
