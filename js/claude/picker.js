// Lets the person pick which conversations go to Claude. None is picked for them.
import { el } from "../dom.js";
import { count } from "../wording.js";

/** @typedef {{index: number, title: string, messages: number, read: boolean}} Choice */

const AT_FIRST = 50;

/**
 * @param {Choice[]} choices
 * @param {Set<number>} picked Kept up to date.
 * @param {() => unknown} onChange
 */
export function picker(choices, picked, onChange) {
  /** @param {Choice} choice */
  function row({ index, title, messages, read }) {
    const box = el("input", { type: "checkbox", checked: picked.has(index) });
    box.addEventListener("change", () => {
      if (box.checked) picked.add(index);
      else picked.delete(index);
      onChange();
    });
    const facts = el("span", { class: "muted" }, ` · ${count(messages, "message")}`, read && ", read by Claude");
    return el("label", { class: "check" }, box, el("span", {}, el("bdi", {}, title), facts));
  }

  const list = el("div", { class: "claude-choices" }, choices.slice(0, AT_FIRST).map(row));
  if (choices.length > AT_FIRST) {
    const more = el("button", { type: "button", class: "link" }, `Show all ${count(choices.length, "conversation")}`);
    more.addEventListener("click", () => {
      for (const choice of choices.slice(AT_FIRST)) list.append(row(choice));
      more.nextElementSibling?.querySelector("input")?.focus();
      more.remove();
    });
    list.append(more);
  }
  return el("fieldset", {}, el("legend", {}, "Which conversations should Claude read?"), list);
}
