// The pattern language of crisis-rules.json: the twin of py/secondlook/safety/patterns.py.

/** @typedef {{words: string[], pauses: Set<number>}} Message Folded words, and which of them follow a pause. */
/** @typedef {Map<string, string[][]>} Table Phrases by the first word met. */
/** @typedef {{mark: string, skip: number, table: Table, ends: boolean}} Slot */

const MOST_REPEATS = 5;
const NEAR_WORDS = 40;
const SAME_SENTENCE_WORDS = 12;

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

/** @type {(words: string[], start: number, phrase: string[]) => boolean} */
export const standsAt = (words, start, phrase) => phrase.every((word, index) => words[start + index] === word);

/** @type {<T>(map: Map<string, T[]>, key: string, item: T) => unknown} */
export const addTo = (map, key, item) => map.get(key)?.push(item) ?? map.set(key, [item]);

/** @type {(table: Table, words: string[], places: number[], step: number) => number[]} */
function advance(table, words, places, step) {
  const reached = [];
  const numbers = table.has("#");
  for (const at of places) {
    const phrases = table.get(numbers && /^\d+$/.test(words[at]) ? "#" : words[at]);
    if (!phrases) continue;
    for (const phrase of phrases) {
      const size = phrase.length;
      if (size === 1 || standsAt(words, step > 0 ? at : at - size + 1, phrase)) reached.push(at + size * step);
    }
  }
  return reached;
}

/** @type {(slots: Slot[], message: Message, start: number, step: number) => boolean} */
function walk(slots, { words, pauses }, start, step) {
  let places = [start];
  for (const { mark, skip, table, ends } of slots) {
    if (mark === "~") {
      places = places.flatMap((at) => run(at, room(words, at, step, skip) + 1, step));
    } else if (mark === "!") {
      places = places.filter((at) => (step > 0 && pauses.has(at)) || !advance(table, words, [at], step).length);
    } else if (mark) {
      let reached = places;
      for (let left = mark === "?" ? 1 : MOST_REPEATS; left && reached.length; left--) {
        reached = distinct(advance(table, words, reached, step));
        if (reached.length) places = places.concat(reached);
      }
    } else {
      const reached = advance(table, words, places, step);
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
  const wanted = mark === "+";
  const first = start - room(words, start - 1, -1, SAME_SENTENCE_WORDS);
  const places = wanted
    ? [...run(start - 1, NEAR_WORDS, -1), ...run(end, NEAR_WORDS)]
    : run(first, end - first + room(words, end, 1, SAME_SENTENCE_WORDS));
  return advance(table, words, places, 1).length > 0 === wanted;
}

/** @param {{lists: Record<string, string>, macros: Record<string, string>}} data */
export function createMatcher({ lists, macros }) {
  /** @type {Map<string, Slot>} */
  const slots = new Map();
  /** @type {Map<string, Slot[][]>} */
  const parsed = new Map();

  /** @type {(choices: string) => string[][]} */
  const phrases = (choices) =>
    choices.split("|").flatMap((choice) => (choice[0] === "@" ? phrases(lists[choice]) : [choice.split("_")]));

  /** @type {(pattern: string) => string[]} */
  const partsOf = (pattern) => pattern.split(" ").flatMap((part) => (part[0] === "<" ? partsOf(macros[part]) : part));

  /** @type {(part: string, step: number) => Slot} */
  function toSlot(part, step) {
    const known = slots.get(step + part);
    if (known) return known;
    const mark = /^[~!+-]|[?*]$/.exec(part)?.[0] ?? "";
    const choices = part.replace(mark, "");
    /** @type {Table} */
    const table = new Map();
    for (const phrase of phrases(choices)) addTo(table, phrase[step > 0 ? 0 : phrase.length - 1], phrase);
    const ends = step > 0 && advance(table, ["."], [0], 1).length > 0;
    const slot = { mark, skip: Number(choices) || 0, table, ends };
    slots.set(step + part, slot);
    return slot;
  }

  /** @param {string} pattern */
  function parse(pattern) {
    const parts = partsOf(pattern);
    const conditions = parts.filter((part) => "+-".includes(part[0]));
    const sequence = parts.filter((part) => !conditions.includes(part));
    const key = sequence.findIndex((part) => part[0] === "[");
    const rows = [sequence.slice(0, key).reverse(), sequence.slice(key + 1), conditions].map((row, index) =>
      row.map((part) => toSlot(part, index ? 1 : -1)),
    );
    parsed.set(pattern, rows);
    return rows;
  }

  return {
    /** @param {string} pattern */
    keys: (pattern) => phrases(pattern.split(/[[\]]/)[1]),
    /** @type {(pattern: string, message: Message, start: number, end: number) => boolean} */
    matches(pattern, message, start, end) {
      const [before, after, conditions] = parsed.get(pattern) ?? parse(pattern);
      return (
        walk(after, message, end, 1) &&
        walk(before, message, start - 1, -1) &&
        conditions.every((condition) => holds(condition, message.words, start, end))
      );
    },
  };
}
