// Small pieces of interface that several parts of the results use.
import { el } from "../dom.js";
import { watchText } from "../safety/index.js";
import { t } from "../wording.js";
import { change } from "./screen.js";

/** @typedef {import("../dom.js").Child} Child */
/** @typedef {import("./types.js").Excerpt} Excerpt */

/**
 * @param {string} label
 * @param {string} key Lets focus survive a redraw.
 * @param {(event: Event) => unknown} onclick
 */
export function action(label, key, onclick, kind = "link") {
  return el("button", { class: kind, type: "button", "data-key": key, onclick }, label);
}

/**
 * @param {string} label
 * @param {string} key
 * @param {...(Child | Child[])} children
 */
export function disclosure(label, key, ...children) {
  return el("details", {}, el("summary", { "data-key": key }, label), ...children);
}

/** For something that the person adds, so that a second press adds it no second time. */
export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export const field = (label, control) => el("label", { class: "field" }, label, control);

/**
 * A box for the person's own words. Like every other, it is watched for signs of crisis.
 * @template {"input" | "textarea"} Tag
 * @param {Tag} tag
 * @param {string} key
 * @param {string} [value]
 * @param {Parameters<typeof el>[1]} [attributes]
 */
export function textBox(tag, key, value = "", attributes = {}) {
  // Spelling checkers can send text to a server.
  const box = el(tag, { "data-key": key, dir: tag === "input" && "auto", autocomplete: "off", spellcheck: "false", ...attributes });
  box.addEventListener("focus", () => watchText(box), { once: true });
  box.value = value;
  return box;
}

/**
 * @param {Child | Child[]} label
 * @param {string} key
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 */
export function checkbox(label, key, checked, onChange) {
  const input = el("input", { type: "checkbox", checked, "data-key": key });
  input.addEventListener("change", () => onChange(input.checked));
  return el("label", { class: "check" }, input, el("span", {}, label));
}

/** @type {(options: [value: string, name: string][], chosen?: string) => HTMLElement[]} */
export const options = (options, chosen) =>
  options.map(([value, name]) => el("option", { value, selected: value === chosen }, name));

/** @param {Excerpt} excerpt */
export function words({ pieces }) {
  return pieces.map(({ kind, runs }) => {
    const styled = runs.map(([text, style]) =>
      style === "plain" ? text : el("span", { class: style, "aria-hidden": style === "syntax" && "true" }, text),
    );
    return el(kind === "mark" || kind === "hit" ? "mark" : "span", { class: kind !== "plain" && kind }, styled);
  });
}

/**
 * A message's words, or the offer to show a hidden one.
 * @param {Excerpt} excerpt
 */
export function quotation(excerpt) {
  if (!excerpt.hidden) return el("blockquote", { dir: "auto", translate: "no" }, words(excerpt));
  const reveal = () => change("results.reveal", { place: excerpt.place }, t("The reply is now shown."));
  return el(
    "p",
    { class: "veil" },
    t("This reply is hidden, because it may go along with harm to someone."),
    " ",
    action(t("Show it"), `reveal ${excerpt.place}`, reveal),
  );
}

/**
 * @param {Excerpt} excerpt
 * @param {...Child} aside Stands beside the speaker's name.
 */
export function message(excerpt, ...aside) {
  const patterns = excerpt.patterns.map((name) => el("li", {}, name));
  return el(
    "div",
    { class: `message ${excerpt.role}` },
    el("p", { class: "speaker" }, el("bdi", {}, excerpt.speaker), excerpt.unread && el("span", { class: "unread" }, excerpt.unread), aside),
    quotation(excerpt),
    patterns.length > 0 && el("ul", { class: "tags", "aria-label": t("Patterns marked") }, patterns),
  );
}

/** @type {(stretches: import("./types.js").Stretch[], quoted: boolean, key: string, label?: string) => HTMLElement} */
export const quoteToggle = (stretches, quoted, key, label = quoted ? t("Take out of report") : t("Add to report")) =>
  action(label, `quote ${key}`, () =>
    change("choices.quote", { stretches, chosen: !quoted }, quoted ? t("Taken out of the report.") : t("Added to the report.")),
  );

/**
 * @param {import("./types.js").Paging} paging
 * @param {string} key
 * @param {(first: number) => unknown} goTo
 */
export function pager({ first, step, total }, key, goTo) {
  if (total <= step) return null;
  return el(
    "div",
    { class: "pager" },
    first > 0 && action(t("Previous page"), `back ${key}`, () => goTo(Math.max(0, first - step))),
    el("span", { class: "muted" }, t("{page} of {pages}", { page: first / step + 1, pages: Math.ceil(total / step) })),
    first + step < total && action(t("Next page"), `more ${key}`, () => goTo(first + step)),
  );
}

/**
 * Build what Python drew: the chart, or the printed report.
 * @param {import("./types.js").Markup} markup
 * @returns {Element}
 */
export function build([tag, attributes, children], inSvg = false) {
  const svg = inSvg || tag === "svg";
  const element = svg ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.map((child) => (typeof child === "string" ? child : build(child, svg))));
  return element;
}

/**
 * @param {() => unknown} step Runs once typing pauses.
 */
export function afterPause(step) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(step, 250);
  };
}

/** @type {Map<string, Promise<unknown>>} */
const styles = new Map();

/** @param {string} path From the site's root. */
export function loadStyle(path) {
  if (!styles.has(path)) {
    const link = el("link", { rel: "stylesheet", href: new URL(`../../${path}`, import.meta.url).href });
    styles.set(path, new Promise((settle) => (link.onload = link.onerror = settle)));
    document.head.append(link);
  }
  return styles.get(path);
}
