// Draws exactly what would be sent, one request at a time.
import { el } from "../dom.js";
import { count } from "../wording.js";

/**
 * @typedef {object} Preview
 * @property {number} parts
 * @property {number} part
 * @property {number} messages
 * @property {Record<string, number>} masked
 * @property {boolean} resuming
 * @property {Line[]} lines
 */

/** @typedef {{number: number, role: string, context: boolean, folded: boolean, runs: string[]}} Line */

const DETAILS = { name: "name", email: "email", phone: "phone number" };

/** @param {Preview} preview */
export function describe({ messages, parts, masked, resuming }) {
  const hidden = Object.entries(DETAILS).flatMap(([kind, noun]) => (masked[kind] ? count(masked[kind], noun) : []));
  const amount = `${count(messages, "message")}${resuming ? " that Claude has not read" : ""}`;
  const masks = hidden.length ? `Hidden: ${hidden.join(", ")}.` : "Nothing was found to hide.";
  return `${amount}${parts > 1 ? `, in ${count(parts, "part")}` : ""}. ${masks}`;
}

/**
 * @param {Preview} preview
 * @param {(part: number) => unknown} showPart
 */
export function drawText({ lines, part, parts }, showPart) {
  const label = { role: "region", "aria-label": "The text that would be sent" };
  const text = el("div", { class: "claude-text", tabindex: 0, translate: "no", ...label }, lines.map(drawLine));
  if (parts === 1) return [text];
  /** @type {(name: string, step: number) => HTMLElement} */
  const turnPage = (name, step) => {
    const onclick = () => showPart((part + step + parts) % parts);
    return el("button", { type: "button", class: "link", "data-step": step, onclick }, name);
  };
  const place = el("span", { class: "muted" }, `Part ${part + 1} of ${parts}`);
  return [text, el("div", { class: "claude-pager" }, turnPage("Previous part", -1), place, turnPage("Next part", 1))];
}

/** @param {Line} line */
function drawLine({ number, role, context, folded, runs }) {
  const speaker = `Message ${number} · ${role === "user" ? "Person" : "Chatbot"}`;
  const pieces = runs.map((run, at) => (at % 2 ? el("span", { class: "claude-mask" }, run) : run));
  const words = el("p", { dir: "auto" }, pieces);
  return el(
    "div",
    {},
    el("p", { class: "claude-speaker" }, speaker, context && " · sent as context only"),
    folded ? el("details", {}, el("summary", {}, "This may be hard to read. It is sent too. Show it"), words) : words,
  );
}
