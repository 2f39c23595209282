// Finds what in a text box may be the person's words. Python's safety/attribution.py has the last word.

/** @typedef {{words: string, weight: number, unsure?: boolean}} Message `weight` is how much of a message it counts for. */

const PERSON = "you|user|me|human|person|prompt|yo|moi|ich|eu|tú|vous|você|du";
const BOT =
  "assistant|ai|bot|chatbot|chat ?gpt|gpt[\\w.-]{0,9}|claude|gemini|bard|grok|copilot|replika|character(?:\\.ai)?" +
  "|c\\.ai|meta ai|deepseek|perplexity|model|response";
// "You said:", "**Claude:** text", "[10:02] Me: text", or a longer name alone on its line.
const LABEL = new RegExp(
  `^[\\s>#*_]{0,9}(?:\\[[^\\]]{1,40}\\] ?)?(?!..[*_\\s]*$)(?:(${PERSON})|${BOT})(?: (?:said|replied|responded))?[*_]{0,3}` +
    "(?: ?\\([^)]{1,40}\\))?(?: ?[:：][*_]{0,3}|\\s{0,9}$)",
  "i",
);
const OTHER_NAME = /^[*_]{0,3}(\p{Lu}[\p{L}. ]{1,24}?)(?: said)?[*_]{0,3}:/u;
// Put on one line, so that a transcript shown in it has no labels.
const CODE_BLOCK = /^```\w*\n[^`]{1,2000}\n```$/gm;
const NAME_REACH = 10_000;
// Without labels a paragraph counts as part of a message, since most will be the bot's.
const PARAGRAPH = 0.25;
const PAUSE = { words: "", weight: 0 };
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
          labelled += `${/assistant|model|tool|bot|system/i.test(value.role) ? "Bot" : "User"}: ${parts.join(" ").replaceAll("\n", " ")}\n`;
        }
        return value;
      });
      // A last label, since nothing can have been added to the last message.
      return labelled ? `${labelled}User:` : text;
    } catch {
      continue;
    }
  }
  return text;
}

/**
 * Each stretch of text with its speaker and the next one. Yields null now and then, as a pause.
 * @param {string} text
 * @returns {Generator<{body: string, speaker?: string, next?: string} | null>}
 */
function* stretches(text) {
  /** @type {string | undefined} */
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
      const next = label ? (label[1] ? "person" : "bot") : recurs ? (labelled.has("person") ? "bot" : "person") : undefined;
      if (index > start) yield { body: text.slice(start, index), speaker, next };
      if (label) labelled.add(next);
      speaker = next;
      start = index + (label?.[0] || (recurs && name) || "").length;
    }
    if (++count % 50 === 0) yield null;
  }
  yield { body: text.slice(start), speaker };
}

/**
 * @param {string} text
 * @param {string[]} typed
 * @param {any} attribution The content of attribution.json.
 * @param {(sentence: string) => boolean} speaksOfSelf
 * @returns {Generator<Message>}
 */
export function* messagesIn(text, typed, attribution, speaksOfSelf) {
  const notOwn = Object.values(attribution.notOwn).map((pattern) => new RegExp(pattern, "gi"));
  const [sentence, firstPerson] = [new RegExp(attribution.sentence, "g"), new RegExp(attribution.firstPerson, "i")];
  /** @param {string} words */
  function own(words) {
    for (const pattern of notOwn) words = words.replace(pattern, ".");
    return words.match(sentence)?.filter((each) => firstPerson.test(each) || speaksOfSelf(each)).join(". ") ?? "";
  }
  let last;
  for (const stretch of stretches(withLabels(text).replace(CODE_BLOCK, (code) => code.replaceAll("\n", " ")))) {
    if (!stretch) yield PAUSE;
    else if (stretch.speaker !== "bot") yield { words: stretch.body, weight: stretch.speaker ? 1 : PARAGRAPH };
    else {
      // Only a reply's opening is sure to be the chatbot's, and not even that out of turn or at the end of a paste.
      const gap = stretch.next === "bot";
      const rest = stretch.body.trim().replace(/^.*:(\s*\n.+)+|^.*/, "");
      if (gap) yield { words: own(rest), weight: 0 };
      const doubtful = gap || last === "bot" || !stretch.next ? stretch.body : rest;
      yield { words: own(doubtful.replace(/:\**\n\s*(.+\n?)+|^ *([-*•>|#]|\d+[.)]) .*/gm, "")), weight: 0, unsure: true };
    }
    last = stretch?.speaker ?? last;
  }
  for (const words of typed) yield { words, weight: 0 };
}
