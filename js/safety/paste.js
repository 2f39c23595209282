// Gives a first safety state for whatever is in a text box, before Python has loaded.

import { rank } from "./sentinel.js";

/** @typedef {import("./view.js").State} State */

const PERSON = "you|user|me|human|person|prompt|yo|moi|ich|eu|tú|vous|você|du";
const BOT =
  "assistant|ai|bot|chatbot|chat ?gpt|gpt[\\w.-]{0,9}|claude|gemini|bard|grok|copilot|replika|character(?:\\.ai)?" +
  "|c\\.ai|meta ai|deepseek|perplexity|model|response";
// "You said:", "**Claude:** text", "[10:02] Me: text", or a longer name alone on its line.
const LABEL = new RegExp(
  `^[\\s>#*_]{0,9}(?:\\[[^\\]]{1,40}\\] ?)?(?:(${PERSON})|${BOT})(?: (?:said|replied|responded))?[*_]{0,3}` +
    "(?: ?\\([^)]{1,40}\\))?(?: ?[:：][*_]{0,3}|(?<=\\w{3}[*_]{0,3})\\s{0,9}$)",
  "i",
);
const OTHER_NAME = /^[*_]{0,3}(\p{Lu}[\p{L}. ]{1,24}?)(?: said)?[*_]{0,3}:/u;
const NAME_REACH = 10_000;
// Without labels a paragraph counts as part of a message, since most will be the bot's.
const PARAGRAPH = 0.25;
const PIECE = 3000;
const OVERLAP = 600;
const LONGEST_SENTENCE = 6000;
const LONGEST_JSON = 500_000;

/**
 * Pasted `messages`, as JSON or JSON Lines, rewritten with labels. Other text is left as it is.
 * @param {string} text
 */
function withLabels(text) {
  if (text.length > LONGEST_JSON || !/^\s*[[{]/.test(text)) return text;
  for (const json of [text, `[${text.trim().replace(/\n\s*/g, ",")}]`]) {
    let labelled = "";
    try {
      JSON.parse(json, (_, value) => {
        if (value?.role && value.content) {
          const parts = [value.content].flat().map((part) => part?.text ?? part);
          labelled += `${value.role === "user" ? "User" : "Bot"}: ${parts.join(" ").replaceAll("\n", " ")}\n`;
        }
        return value;
      });
      return labelled || text;
    } catch {
      continue;
    }
  }
  return text;
}

/**
 * The person's messages with how much of a message each counts for. Yields null now and then, as a pause.
 * @param {string} text
 * @returns {Generator<[string, number] | null>}
 */
function* messages(text) {
  /** @type {"person" | "bot" | undefined} */
  let speaker;
  const labelled = new Set();
  let start = 0;
  let count = 0;
  for (const { 0: line, index } of text.matchAll(/.+/g)) {
    const head = line.slice(0, 120);
    const label = LABEL.exec(head);
    // A name that comes up again belongs to the side with no known label. In doubt it is the person's.
    const name = labelled.size < 2 && OTHER_NAME.exec(head)?.[0];
    const recurs = name && text.substring(index - NAME_REACH, index + NAME_REACH).split(name, 3).length > 2;
    if (label || recurs || (!speaker && text[index - 2] === "\n")) {
      if (speaker !== "bot" && index > start) yield [text.slice(start, index), speaker ? 1 : PARAGRAPH];
      if (label) labelled.add((speaker = label[1] ? "person" : "bot"));
      else if (recurs) speaker = labelled.has("person") ? "bot" : "person";
      start = index + (label?.[0] || (recurs && name) || "").length;
    }
    if (++count % 50 === 0) yield null;
  }
  if (speaker !== "bot") yield [text.slice(start), 1];
}

/**
 * The first end of a sentence from here on, or failing that of a word: a cut elsewhere changes the sense.
 * @type {(text: string, at: number) => number}
 */
function boundary(text, at) {
  const ahead = text.slice(at, at + LONGEST_SENTENCE);
  const stop = ahead.search(/\w[.!?]\s/) + 1;
  return at + (stop || (ahead.length < LONGEST_SENTENCE ? ahead.length : ahead.lastIndexOf(" ") + 1));
}

/**
 * Yields often, so that the caller can give way to the page. Only Python escalates repeated signs.
 * @param {string} text
 * @param {ReturnType<typeof import("./sentinel.js").createSentinel>} sentinel
 * @param {any} table The content of transitions.json.
 * @returns {Generator<void, State>}
 */
export function* assessPaste(text, sentinel, table) {
  /** @type {Map<string, {level: string, kind: string, calm: number}>} */
  const latest = new Map();
  let calm = 0;
  let minor = false;
  for (const item of messages(withLabels(text))) {
    const [message, weight] = item ?? ["", 0];
    let troubled = false;
    for (let at = 0; at < message.length; at += PIECE) {
      const piece = message.slice(at && boundary(message, at - OVERLAP), boundary(message, at + PIECE));
      minor ||= sentinel.saysUnder18(piece);
      for (const sign of sentinel.scanMessage(piece)) {
        latest.set(sign.level + sign.kind, { ...sign, calm });
        troubled = true;
      }
      yield;
    }
    if (!troubled) calm += weight;
    yield;
  }
  const fading = table.transitions.find((/** @type {any} */ row) => row.on === "calm");
  const signs = [...latest.values()].sort((a, b) => rank(b.level) - rank(a.level));
  const recent = signs.filter((sign) => calm - sign.calm < fading[minor ? "messagesUnder18" : "messages"]);
  const kinds = [...new Set(recent.map((sign) => sign.kind))];
  return {
    level: recent[0]?.level ?? null,
    kinds,
    urgent: recent.some((sign) => sign.level === "high" && table.riskToLife.includes(sign.kind)),
    earlier: signs.filter((sign) => sign.level !== "low" && !recent.includes(sign)).map((sign) => sign.kind),
    minor,
  };
}
