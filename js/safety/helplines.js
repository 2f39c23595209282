// Helplines for the person's country, which is guessed on the device and can be changed.

import { el } from "../dom.js";

/** @typedef {{kinds: string[], minor?: boolean | null}} Needs */

/** @type {string | undefined} */
let chosen;

/**
 * The time zone says where a person is, and most numbers work only there. Language is the fallback.
 * @param {Record<string, any>} countries
 */
function guessCountry(countries) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
  const byZone = Object.keys(countries).find((code) => new RegExp(countries[code].zones).test(zone));
  const region = (navigator.language.split("-")[1] ?? navigator.language).toUpperCase();
  // American English is the default of browsers everywhere.
  const abroad = region === "US" && /^(Africa|Asia|Europe)/.test(zone);
  return byZone ?? (region in countries && !abroad ? region : "");
}

/** @type {(scheme: string, number: string) => string} */
const address = (scheme, number) => `${scheme}:${number.replace(/\D/g, "")}`;

/** @type {(scheme: string, number: string, label: string, query?: string) => HTMLElement} */
const dial = (scheme, number, label, query = "") =>
  el("a", { href: address(scheme, number) + query }, label);

/** @type {(href: string, label: string) => HTMLElement} */
const site = (href, label) => el("a", { href, target: "_blank", rel: "noopener noreferrer" }, label);

/** @param {any} line */
function lineItem({ name, note, call = [], text, word, url }) {
  return el(
    "li",
    {},
    el("span", {}, url ? site(url, name) : el("strong", {}, name), " ", note && el("small", {}, note), " "),
    el(
      "span",
      { class: "safety-ways" },
      call.flatMap((/** @type {string} */ number) => [dial("tel", number, `Call ${number}`), " "]),
      text && dial("sms", text, word ? `Text ${word} to ${text}` : `Text ${text}`, word && `?&body=${word}`),
    ),
  );
}

/**
 * @param {{helplines: any, responses: any}} data
 * @param {Needs} needs
 */
export function helplineList({ helplines, responses }, needs) {
  const { countries, directories } = helplines;
  const suits = (/** @type {any} */ line) =>
    (needs.minor || !line.young) && (!line.for || needs.kinds.some((kind) => line.for.includes(kind)));
  const names = Object.keys(countries).map((code) => [countries[code].name.replace("the ", ""), code]);
  const select = el(
    "select",
    { onchange: choose },
    [...names.sort(), ["Somewhere else", ""]].map(([name, value]) => el("option", { value }, name)),
  );
  const lines = el("div");
  const others = directories.filter(suits).flatMap((/** @type {any} */ entry) => [" · ", site(entry.url, entry.name)]);
  const box = el(
    "div",
    { class: "safety-country", onrefresh: draw },
    lines,
    el("p", {}, "In any country: ", others.slice(1)),
    el("label", {}, "Helplines for ", select),
  );

  function choose() {
    chosen = select.value;
    for (const list of document.querySelectorAll(".safety-country")) list.dispatchEvent(new Event("refresh"));
  }

  function draw() {
    select.value = chosen ?? guessCountry(countries);
    const place = countries[select.value];
    const numbers = place?.emergency.flatMap((/** @type {string} */ n) => [" or ", el("a", { href: `tel:${n}` }, n)]);
    lines.replaceChildren(
      place ? "" : el("p", {}, "The directories below list lines near you. In the United States:"),
      el("ul", {}, (place ?? countries.US).lines.filter(suits).map(lineItem)),
      el("p", {}, `${responses.emergency} `, numbers?.slice(1) ?? "your local emergency number", "."),
    );
  }

  draw();
  return box;
}

/**
 * Put the country's first line in the plain `#help`, in place of the US numbers, and the rest behind a summary.
 * @type {(help: HTMLElement, data: {helplines: any, responses: any}) => void}
 */
export function upgradeHelp(help, data) {
  const american = [...help.querySelectorAll('span:has([href^="tel:"], [href^="sms:"])')];
  const local = el("span", { class: "safety-country", onrefresh: draw });
  function draw() {
    const code = chosen ?? guessCountry(data.helplines.countries);
    const line = code !== "US" && data.helplines.countries[code]?.lines[0];
    for (const span of american) span.toggleAttribute("hidden", Boolean(line));
    local.hidden = !line;
    if (line) local.replaceChildren(`${line.name}: `, el("a", { href: address("tel", line.call[0]) }, line.call[0]));
  }
  american[0]?.before(local);
  help.append(el("details", { class: "safety" }, el("summary", {}, "More"), helplineList(data, { kinds: [] })));
  draw();
}
