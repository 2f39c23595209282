// Lets the person pick which conversations go to Claude. None is picked for them.
import { el } from "../dom.js";
import { t, tn } from "../wording.js";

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
    const facts = [tn("{count} message", "{count} messages", { count: messages }), read && t("read by Claude")];
    return el("label", { class: "check" }, box, el("span", {}, el("bdi", {}, title), el("span", { class: "muted" }, ` · ${facts.filter(Boolean).join(", ")}`)));
  }

  // A tick is never out of sight.
  const first = choices.filter(({ index }, at) => at < AT_FIRST || picked.has(index));
  const list = el("div", { class: "claude-choices" }, first.map(row));
  if (first.length < choices.length) {
    const onclick = () => {
      list.replaceChildren(...choices.map(row));
      list.children[AT_FIRST].querySelector("input")?.focus();
    };
    const all = tn("Show all {count} conversation", "Show all {count} conversations", { count: choices.length });
    list.append(el("button", { type: "button", class: "link", onclick }, all));
  }
  return el("fieldset", {}, el("legend", {}, t("Which conversations should Claude read?")), list);
}
