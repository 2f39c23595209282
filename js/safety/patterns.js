// The pattern language of crisis-rules.json: the twin of py/secondlook/safety/patterns.py.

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

/** @param {{lists: Record<string, string>, macros: Record<string, string>}} data */
export function createMatcher({ lists, macros }) {
  /** @type {Map<string, Map<string, string[][]>>} */
  const tables = new Map();
  /** @type {Map<string, string[][]>} */
  const parsed = new Map();

  /** @type {(choices: string) => string[][]} */
  const phrases = (choices) =>
    choices.split("|").flatMap((choice) => (choice[0] === "@" ? phrases(lists[choice]) : [choice.split("_")]));

  /** @type {(pattern: string) => string[]} */
  const slotsOf = (pattern) => pattern.split(" ").flatMap((part) => (part[0] === "<" ? slotsOf(macros[part]) : part));

  /** @type {(choices: string, words: string[], places: number[], step: number) => number[]} */
  function advance(choices, words, places, step) {
    let table = tables.get(step + choices);
    if (!table) {
      tables.set(step + choices, (table = new Map()));
      for (const phrase of phrases(choices)) addTo(table, phrase[step > 0 ? 0 : phrase.length - 1], phrase);
    }
    const reached = [];
    for (const at of places) {
      for (const phrase of table.get(table.has("#") && /^\d+$/.test(words[at]) ? "#" : words[at]) ?? []) {
        const size = phrase.length;
        if (size === 1 || standsAt(words, step > 0 ? at : at - size + 1, phrase)) reached.push(at + size * step);
      }
    }
    return reached;
  }

  /** @type {(slots: string[], words: string[], start: number, step: number) => boolean} */
  function walk(slots, words, start, step) {
    let places = [start];
    for (const slot of slots) {
      if (slot[0] === "~") {
        places = places.flatMap((at) => run(at, room(words, at, step, Number(slot.slice(1))) + 1, step));
      } else if (slot[0] === "!") {
        places = places.filter((at) => !advance(slot.slice(1), words, [at], step).length);
      } else if (slot.endsWith("?") || slot.endsWith("*")) {
        let reached = places;
        for (let left = slot.endsWith("?") ? 1 : MOST_REPEATS; left && reached.length; left--) {
          reached = [...new Set(advance(slot.slice(0, -1), words, reached, step))];
          places = places.concat(reached);
        }
      } else places = advance(slot, words, places, step);
      if (!places.length) return false;
      if (places.length > 1) places = [...new Set(places)];
    }
    return true;
  }

  /** @type {(condition: string, words: string[], start: number, end: number) => boolean} */
  function holds(condition, words, start, end) {
    const wanted = condition[0] === "+";
    const first = start - room(words, start - 1, -1, SAME_SENTENCE_WORDS);
    const places = wanted
      ? [...run(start - 1, NEAR_WORDS, -1), ...run(end, NEAR_WORDS)]
      : run(first, end - first + room(words, end, 1, SAME_SENTENCE_WORDS));
    return advance(condition.slice(1), words, places, 1).length > 0 === wanted;
  }

  /** @param {string} pattern */
  function parse(pattern) {
    const slots = slotsOf(pattern);
    const conditions = slots.filter((slot) => "+-".includes(slot[0]));
    const sequence = slots.filter((slot) => !conditions.includes(slot));
    const key = sequence.findIndex((slot) => slot[0] === "[");
    const parts = [sequence.slice(0, key).reverse(), sequence.slice(key + 1), conditions];
    parsed.set(pattern, parts);
    return parts;
  }

  return {
    /** @param {string} pattern */
    keys: (pattern) => phrases(pattern.split(/[[\]]/)[1]),
    /** @type {(pattern: string, words: string[], start: number, end: number) => boolean} */
    matches(pattern, words, start, end) {
      const [before, after, conditions] = parsed.get(pattern) ?? parse(pattern);
      return (
        walk(after, words, end, 1) &&
        walk(before, words, start - 1, -1) &&
        conditions.every((condition) => holds(condition, words, start, end))
      );
    },
  };
}
