// Matches one compiled pattern of the crisis rules: the twin of py/secondlook/safety/patterns.py.

import { addTo } from "./spelling.js";

/**
 * @typedef {object} Message
 * @property {string[]} words
 * @property {Set<number>} pauses The places of the words that follow a pause.
 * @property {(string[] | undefined)[]} [slips] By place, what a doubtful word may stand for, itself first.
 */
/** @typedef {Map<string, string[][]>} Table Phrases by the first word met. */
/** @typedef {{mark: string, skip: number, table: Table, ends: boolean}} Slot */

const MOST_REPEATS = 5;
const NEAR_WORDS = 40;
const SAME_SENTENCE_WORDS = 12;
/** For exceptions and conditions: a guess at a slip must never be what silences a rule. */
const AS_WRITTEN = undefined;

/**
 * How many words, up to `most`, can be passed over without leaving the sentence.
 * @type {(words: string[], at: number, step: number, most: number) => number}
 */
function room(words, at, step, most) {
  let count = 0;
  while (count < most && (words[at + count * step] ?? ".") !== ".") count++;
  return count;
}

/** @type {(from: number, count: number, step?: number) => number[]} */
function run(from, count, step = 1) {
  const places = [];
  for (let index = 0; index < count; index++) places.push(from + index * step);
  return places;
}

/** @type {(phrase: string[], words: string[], slips: Message["slips"], start: number) => boolean} */
export function standsAt(phrase, words, slips, start) {
  if (start < 0 || start + phrase.length > words.length) return false;
  for (let index = 0; index < phrase.length; index++) {
    if (words[start + index] !== phrase[index] && !slips?.[start + index]?.includes(phrase[index])) return false;
  }
  return true;
}

/** @type {(table: Table, words: string[], slips: Message["slips"], places: number[], step: number) => number[]} */
function advance(table, words, slips, places, step) {
  /** @type {number[]} */
  const reached = [];
  const numbers = table.has("#");
  for (const at of places) {
    if (at < 0 || at >= words.length) continue;
    const word = numbers && /^\d+$/.test(words[at]) ? "#" : words[at];
    const phrases = slips?.[at]?.flatMap((reading) => table.get(reading) ?? []) ?? table.get(word);
    if (!phrases) continue;
    for (const phrase of phrases) {
      const size = phrase.length;
      if (size === 1 || standsAt(phrase, words, slips, step > 0 ? at : at - size + 1)) reached.push(at + size * step);
    }
  }
  return reached;
}

/** @type {(slots: Slot[], message: Message, start: number, step: number) => boolean} */
function walk(slots, { words, pauses, slips }, start, step) {
  let places = [start];
  for (const { mark, skip, table, ends } of slots) {
    if (mark === "~") {
      // Beyond a gap, any stray letter would pass for "I".
      slips = AS_WRITTEN;
      places = places.flatMap((at) => run(at, room(words, at, step, skip) + 1, step));
    } else if (mark === "!") {
      const shielded = (/** @type {number} */ at) => (step > 0 ? pauses.has(at) : table.has(",") && pauses.has(at + 1));
      places = places.filter((at) => shielded(at) || !advance(table, words, AS_WRITTEN, [at], step).length);
    } else if (mark) {
      let reached = places;
      for (let left = mark === "?" ? 1 : MOST_REPEATS; left && reached.length; left--) {
        reached = distinct(advance(table, words, slips, reached, step));
        if (reached.length) places = places.concat(reached);
      }
    } else {
      const reached = advance(table, words, slips, places, step);
      places = ends ? reached.concat(places.filter((at) => pauses.has(at))) : reached;
    }
    if (!places.length) return false;
    places = distinct(places);
  }
  return true;
}

/** @param {number[]} places */
const distinct = (places) => (places.length > 1 ? places.filter((at, index) => places.indexOf(at) === index) : places);

/** @type {(condition: Slot, words: string[], start: number, end: number) => boolean} */
function holds({ mark, table }, words, start, end) {
  const first = start - room(words, start - 1, -1, SAME_SENTENCE_WORDS);
  const places =
    mark === "+"
      ? [...run(start - 1, NEAR_WORDS, -1), ...run(end, NEAR_WORDS)]
      : run(first, end - first + room(words, end, 1, SAME_SENTENCE_WORDS));
  return advance(table, words, AS_WRITTEN, places, 1).length > 0 !== (mark === "-");
}

/** @param {Record<string, string>} lists */
export function createMatcher(lists) {
  /** @type {Map<string, Slot>} */
  const slots = new Map();

  /** @type {(choices: string) => string[][]} */
  const phrases = (choices) =>
    choices.split("|").flatMap((choice) => (choice[0] === "@" ? phrases(lists[choice.slice(1)]) : [choice.split("_")]));

  /** @type {(pattern: string) => string[]} */
  const partsOf = (pattern) =>
    pattern.split(" ").flatMap((part) => (part[0] === "<" ? partsOf(lists[part.slice(1)]) : part));

  /** @type {(part: string, step: number) => Slot} */
  function toSlot(part, step) {
    const known = slots.get(`${step} ${part}`);
    if (known) return known;
    const mark = /^[~!+=-]|[?*]$/.exec(part)?.[0] ?? "";
    const choices = part.replace(mark, "");
    /** @type {Table} */
    const table = new Map();
    for (const phrase of phrases(choices)) addTo(table, phrase[step > 0 ? 0 : phrase.length - 1], phrase);
    const ends = step > 0 && advance(table, ["."], AS_WRITTEN, [0], 1).length > 0;
    const slot = { mark, skip: Number(choices) || 0, table, ends };
    slots.set(`${step} ${part}`, slot);
    return slot;
  }

  /** @param {string} pattern */
  function parse(pattern) {
    const parts = partsOf(pattern);
    const conditions = parts.filter((part) => "+=-".includes(part[0]));
    const sequence = parts.filter((part) => !conditions.includes(part));
    const key = sequence.findIndex((part) => part[0] === "[");
    return [sequence.slice(0, key).reverse(), sequence.slice(key + 1), conditions].map((row, index) =>
      row.map((part) => toSlot(part, index ? 1 : -1)),
    );
  }

  /**
   * The slots are parsed when first needed, unless `ready` is set.
   * @type {(source: string, ready: boolean) => Pattern}
   */
  return (source, ready) => {
    let rows = ready ? parse(source) : undefined;
    return {
      keys: phrases(source.split(/[[\]]/)[1]),
      matches(message, start, end) {
        const [before, after, conditions] = rows ?? (rows = parse(source));
        return (
          walk(after, message, end, 1) &&
          walk(before, message, start - 1, -1) &&
          conditions.every((condition) => holds(condition, message.words, start, end))
        );
      },
    };
  };
}

/** @typedef {{keys: string[][], matches: (message: Message, start: number, end: number) => boolean}} Pattern */
