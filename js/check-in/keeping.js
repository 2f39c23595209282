// A check-in is saved to a file or printed only by choice. An earlier one is shown beside today's, and never read.
import { byId, download, el } from "../dom.js";
import { LANGUAGE, t } from "../wording.js";
import { drawAnswered } from "./mirror.js";

/** @typedef {{note: string, answered: [string, string][], reply: string[]}} Words */

const [FORMAT, VERSION, LARGEST] = ["secondlook-check-in", 1, 5_000_000];

/** @param {Words} words */
export function save(words) {
  const now = new Date();
  const day = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  download(`second-look-check-in-${day}.json`, JSON.stringify({ format: FORMAT, version: VERSION, day, ...words }, null, 1), "application/json");
}

/** @type {(value: unknown) => boolean} */
const areTexts = (value) => Array.isArray(value) && value.every((each) => typeof each === "string");

/**
 * @param {File} file
 * @returns {Promise<Words & {day: string} | undefined>}
 */
async function opened(file) {
  const saved = file.size > LARGEST ? undefined : await file.text().then(JSON.parse).catch(() => undefined);
  const isWhole = saved?.format === FORMAT && saved.version === VERSION && areTexts([saved.note, saved.day]) && areTexts(saved.reply);
  const hasAnswers = isWhole && Array.isArray(saved.answered) && saved.answered.every(areTexts);
  return hasAnswers && dateOf(saved.day).getTime() ? saved : undefined;
}

/** @param {string} day */
const dateOf = (day) => new Date(`${day}T12:00`);

/** @param {File} file */
export async function showLastTime(file) {
  const saved = await opened(file);
  const refusal = t("That is not a check-in that this version of Second Look can open. Nothing has changed.");
  byId("last-problem").replaceChildren(saved ? "" : el("p", { class: "banner" }, refusal));
  if (!saved) return;
  const date = dateOf(saved.day).toLocaleDateString(LANGUAGE, { dateStyle: "long" });
  byId("last-time").replaceChildren(
    el("h2", {}, t("Last time, {date}", { date })),
    el("p", { class: "words", dir: "auto", translate: "no" }, saved.note),
    drawAnswered(saved.answered),
    el("details", {}, el("summary", {}, t("The reply then")), saved.reply.map((text) => el("p", {}, text))),
    el("button", { type: "button", class: "link", onclick: hideLastTime }, t("Put it away")),
  );
  byId("last-time").hidden = false;
  byId("last-time").focus();
}

export function hideLastTime() {
  for (const id of ["last-time", "last-problem"]) byId(id).replaceChildren();
  byId("last-time").hidden = true;
}
