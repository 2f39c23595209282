// Helplines for the person's country and age, both of which they can change.

import { el } from "../dom.js";
import { LANGUAGE, t, tx } from "../wording.js";
import { chooseCountry, currentCountry } from "./country.js";

/** @typedef {{kinds: string[], minor?: boolean | null}} Needs */
/** @typedef {import("./view.js").Data} Data */

/** @type {boolean | undefined} Whether the person asked for young people's lines. */
let young;

/** @param {string} code */
const nameOf = (code) => new Intl.DisplayNames(LANGUAGE, { type: "region" }).of(code) ?? code;

/** @type {(number: string, label?: string, scheme?: string, query?: string) => HTMLElement} */
const dial = (number, label = number, scheme = "tel", query = "") =>
  el("a", { href: `${scheme}:${number.replace(/\D/g, "")}${query}` }, label);

/** @type {(href: string, label: string) => HTMLElement} */
const site = (href, label) => el("a", { href, target: "_blank", rel: "noopener noreferrer" }, label);

/** @type {(items: HTMLElement[], separator: string) => HTMLElement} */
const inRow = (items, separator) => el("span", {}, items.flatMap((item) => [separator, item]).slice(1));

/**
 * Draw now, and again whenever a choice changes anywhere in the page.
 * @type {(element: HTMLElement, draw: () => void) => HTMLElement}
 */
function following(element, draw) {
  element.classList.add("safety-country");
  element.addEventListener("refresh", draw);
  draw();
  return element;
}

function redraw() {
  for (const element of document.querySelectorAll(".safety-country")) element.dispatchEvent(new Event("refresh"));
}

/** Those that answer in the page's language come first. @type {(country: {lines: any[]}) => any[]} */
const linesOf = ({ lines }) => [...new Set([...lines.filter((line) => line.language === LANGUAGE), ...lines])];

/** @param {any} line */
function lineItem({ name, note, call = [], text, word, url }) {
  const label = word ? t("Text {word} to {number}", { word, number: text }) : t("Text {number}", { number: text });
  return el(
    "li",
    {},
    el("span", {}, url ? site(url, name) : el("strong", {}, name), " ", note && el("small", {}, note), " "),
    el(
      "span",
      { class: "safety-ways" },
      call.flatMap((/** @type {string} */ number) => [dial(number, t("Call {number}", { number })), " "]),
      // Android wants "?" before the body and iOS wants "&".
      text && dial(text, label, "sms", word && `?&body=${word}`),
    ),
  );
}

/** @type {(data: Data, needs: Needs) => HTMLElement} */
export function helplineList({ helplines: { countries, directories } }, needs) {
  const names = Object.keys(countries).map((code) => [nameOf(code), code]);
  names.sort(([one], [two]) => one.localeCompare(two, LANGUAGE)).push([t("Somewhere else"), ""]);
  const select = el("select", {}, names.map(([name, value]) => el("option", { value }, name)));
  const age = el("input", { type: "checkbox" });
  select.onchange = () => (chooseCountry(select.value), redraw());
  age.onchange = () => ((young = age.checked), redraw());
  const suits = (/** @type {any} */ line) =>
    (age.checked || !line.young) && (!line.for || needs.kinds.some((kind) => line.for.includes(kind)));
  const lines = el("div");
  const choices = el(
    "p",
    { class: "safety-choices" },
    el("label", {}, tx("Helplines for {country}", { country: select })),
    el("label", {}, age, " ", t("Show lines for under 18s")),
  );
  return following(el("div", {}, lines, choices), () => {
    const code = currentCountry(countries);
    const listed = code ?? "US";
    select.value = code ?? "";
    age.checked = young ?? Boolean(needs.minor);
    const anywhere = directories.filter(suits).map((/** @type {any} */ entry) => site(entry.url, entry.name));
    const numbers = countries[select.value]?.emergency.map((/** @type {string} */ number) => dial(number));
    const parts = countries[listed]
      ? [
          el("p", { class: "safety-place" }, nameOf(listed)),
          el("ul", {}, linesOf(countries[listed]).filter(suits).map(lineItem)),
          el("p", {}, tx("In any country: {directories}", { directories: inRow(anywhere, " · ") })),
        ]
      : [el("p", {}, t("These directories list helplines near you.")), el("p", { class: "safety-ways" }, anywhere)];
    const emergency = numbers
      ? tx("If anyone is in danger right now, call {number}.", { number: inRow(numbers, " / ") })
      : t("If anyone is in danger right now, call your local emergency number.");
    lines.replaceChildren(...parts, el("p", {}, emergency));
  });
}

/** What comes before all else when an act is under way. @param {Data} data */
export function emergencyCall({ helplines: { countries } }) {
  const box = el("div", { class: "safety-emergency" });
  return following(box, () => {
    const code = currentCountry(countries) ?? "";
    const number = countries[code]?.emergency[0];
    box.replaceChildren(
      number
        ? el("p", { class: "safety-ways" }, dial(number, t("Call {number}", { number })), t("Emergency number, {country}", { country: nameOf(code) }))
        : el("p", {}, el("strong", {}, t("Call your local emergency number now."))),
      el("p", {}, t("If someone has taken something, is hurt or is in a dangerous place, do this first.")),
    );
  });
}

/**
 * Put the country's first line in the plain `#help`, in place of the US numbers, and the rest behind a summary.
 * @type {(help: HTMLElement, data: Data) => void}
 */
export function upgradeHelp(help, data) {
  const { countries } = data.helplines;
  const american = help.querySelectorAll(".help-us");
  const local = el("span");
  american[0]?.before(local);
  following(local, () => {
    const code = currentCountry(countries) ?? "US";
    const number = code !== "US" && countries[code] && linesOf(countries[code])[0].call[0];
    for (const span of american) span.toggleAttribute("hidden", code !== "US");
    local.hidden = !number;
    if (number) local.replaceChildren(...tx("{country}: call {number}", { country: nameOf(code), number: dial(number) }));
  });
  help.classList.add("has-more");
  help.append(el("details", { class: "safety" }, el("summary", {}, t("helplines|More")), helplineList(data, { kinds: [] })));
}
