// Offers the deeper read by Claude. The preview and the read itself load when the person asks.
import { el } from "../dom.js";

/**
 * @typedef {object} Page
 * @property {(id: string, ...children: (Node | string)[]) => void} showNotice
 * @property {(state: "working" | "done") => void} setState
 * @property {() => unknown} onChange
 * @property {() => number[]} selected
 */

/**
 * @param {HTMLElement} container
 * @param {Page} page
 */
export function mountClaude(container, page) {
  const ask = el("button", { id: "ask-claude", type: "button", class: "button" }, "Preview what would be sent");
  ask.disabled = page.selected().length === 0;
  container.replaceChildren(ask);
}
