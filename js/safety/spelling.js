// A message as the crisis rules read it: the twin of words.py and spelling.py in py/secondlook/safety/.

const LONGEST = 20;
const LONGEST_DOUBTFUL = 3;
const SHORTEST_RUN = 8;

/** @type {<T>(map: Map<string, T[]>, key: string, item: T) => unknown} */
export const addTo = (map, key, item) => map.get(key)?.push(item) ?? map.set(key, [item]);

/**
 * Plain words without apostrophes, with "," for each pause and "." for each sentence's end.
 * @param {string} text
 * @returns {string[]}
 */
export function fold(text) {
  const letters = text
    .replace(/[\u2018\u2019\u201b\u02bc\u00b4\u2032]/g, "'")
    .normalize("NFKD")
    .toLowerCase()
    // The usual accents go first, so that most text never meets the slow step below.
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[^ -~\n]+/g, (foreign) =>
      foreign
        .replace(/[\p{Mn}\p{Cf}\r]/gu, "")
        .replace(/ß/g, "ss")
        .replace(/ς/g, "σ")
        .replace(/[\u2013\u2014]/g, ",")
        .replace(/[^\p{L}\p{N},]/gu, " ")
        .replace(/[^ -~]+/g, " $& "),
    );
  return (
    letters
      .replace(/\.\.\.| - /g, ",")
      .replace(/\n\n|[!?;]/g, ".")
      .replace(/[(\n]/g, ",")
      .replace(/['`*]/g, "")
      .replace(/\$/g, "s")
      .replace(/@/g, "a")
      .match(/[a-z0-9]+|[.,]|[^ -~]+/g) ?? []
  );
}

/** Each word starts with the number of letters that it shares with the last. @param {string} text */
const unpacked = (text, last = "") => (text.match(/\d\D*/g) ?? []).map((word) => (last = last.slice(0, +word[0]) + word.slice(1)));

/** The same for a word with digits for letters. A 1 may be an i or an l. */
const shape = (/** @type {string} */ word) => word.replace(/[013457l]/g, (each) => "oieasti"["013457l".indexOf(each)]);

const isShort = (/** @type {string} */ word) => word.length <= LONGEST_DOUBTFUL && !/\d/.test(word);

/** @param {string} word A bit for each letter in it. One slip changes two bits at most. */
function lettersOf(word) {
  let bits = 0;
  for (let at = 0; at < word.length; at++) bits |= 1 << word.charCodeAt(at);
  return bits;
}

/**
 * Whether one letter is wrong, missing or extra, or two have changed places. A last s or d is an ending.
 * @type {(typed: string, word: string) => boolean}
 */
function isSlip(typed, word) {
  let at = 0;
  while (at < word.length && at < typed.length && typed[at] === word[at]) at++;
  const rest = typed.slice(at);
  const wanted = word.slice(at);
  if (rest.length > wanted.length) return rest.slice(1) === wanted && !(at > 2 && /^[sd]$/.test(rest));
  const after = wanted.slice(1);
  return rest === after || rest.slice(1) === after || rest === wanted[1] + wanted[0] + wanted.slice(2);
}

/**
 * 0 for letters swapped or doubled, then 1 for one missing, 2 for one wrong and 3 for a stray one.
 * @type {(typed: string, word: string) => number}
 */
const unlikeliness = (typed, word) => (lettersOf(typed) === lettersOf(word) ? 0 : 2 + typed.length - word.length);

/**
 * Gives the words that a mistyped word may stand for, or else one phrase that has lost its spaces.
 * @param {string[]} words In alphabetical order.
 * @returns {(typed: string) => string[] | undefined}
 */
function createSlips(words) {
  const all = new Set(words);
  /** @type {Map<string, string[]>} */
  const byShape = new Map();
  for (const word of words) addTo(byShape, shape(word), word);
  const byLength = Array.from({ length: LONGEST + 1 }, (_, length) => {
    const near = words.filter((word) => Math.abs(word.length - length) < 2);
    return { near, letters: Int32Array.from(near, lettersOf) };
  });

  /** @param {string} typed */
  function nearTo(typed) {
    const { near, letters } = byLength[typed.length];
    const bits = lettersOf(typed);
    const meant = [];
    for (let index = 0; index < near.length; index++) {
      let differing = bits ^ letters[index];
      differing &= differing - 1;
      if (!(differing & (differing - 1)) && isSlip(typed, near[index])) meant.push(near[index]);
    }
    return meant.length ? meant : undefined;
  }

  /** @type {(typed: string, at: number) => string[] | undefined} */
  const cut = (typed, at) =>
    all.has(typed.slice(0, at)) && all.has(typed.slice(at)) ? [`${typed.slice(0, at)} ${typed.slice(at)}`] : undefined;

  /** @type {(typed: string) => string[] | undefined} The words that it is wholly made of. */
  function run(typed) {
    if (all.has(typed)) return [typed];
    for (let at = typed.length - 1; at > 0; at--) {
      const rest = all.has(typed.slice(0, at)) && run(typed.slice(at));
      if (rest) return [typed.slice(0, at), ...rest];
    }
    return undefined;
  }

  /** @param {string} typed A rare word that falls apart by chance must not gain an "I". */
  function asRun(typed) {
    const words = (typed.length >= SHORTEST_RUN && run(typed)) || [];
    const phrase = words.join(" ");
    return words.length > 2 && !/ i(m|d|ve)?\b/.test(phrase) ? [phrase] : undefined;
  }
  const parted = (/** @type {string} */ typed) => cut(typed, 1) ?? cut(typed, 2) ?? cut(typed, typed.length - 2) ?? asRun(typed);

  return (typed) => {
    if (typed.length > LONGEST) return undefined;
    // Letters alone, none of them doubled, are the usual case and must be quick.
    if (!/[^a-z]|(.)\1/.test(typed)) return nearTo(typed) ?? parted(typed);
    if (/[^a-z]/.test(typed)) return /[a-z]/.test(typed) ? byShape.get(shape(typed)) : undefined;
    const single = typed.replace(/(.)\1+/g, "$1");
    return all.has(single) ? [single] : (nearTo(typed) ?? nearTo(single) ?? parted(typed));
  };
}

/**
 * Gives a message's words as one language's rules read them: spelled out, and with their slips mended.
 * @param {any} data One language's part of the compiled rules.
 * @param {Set<string>} common
 */
export function createSpeller(data, common) {
  /** @type {Map<string, string[]>} */
  const spellings = new Map();
  for (const usual in data.spellings) {
    for (const variant of data.spellings[usual].split("|")) spellings.set(variant, usual.split(" "));
  }
  const spell = (/** @type {string} */ phrase) =>
    spellings.get(phrase) ?? phrase.split(" ").flatMap((word) => (phrase.length > SHORTEST_RUN && spellings.get(word)) || word);
  const slipsOf = createSlips(unpacked(data.mended));
  const rows = [...data.rules.flatMap((/** @type {any} */ group) => group.match), ...Object.values(data.lists)].join();
  const known = new Set([...common, ...spellings.keys(), ...unpacked(data.real), ...(rows.match(/[a-z0-9]{3,}/g) ?? [])]);

  /** @type {(typed: string, meant: string[]) => string[][]} Single words, or else one phrase: a place cannot hold both. */
  function spellOut(typed, meant) {
    const least = Math.min(...meant.map((word) => unlikeliness(typed, word)));
    const likeliest = meant.filter((word) => unlikeliness(typed, word) === least);
    const phrase = likeliest.map(spell).find((words) => words.length > 1);
    if (phrase && (typed.length > 2 || least === 0) && !likeliest.some((word) => common.has(word))) return [phrase];
    return meant.map(spell).filter((words) => words.length === 1);
  }

  /** @type {(folded: string[], distinct: string[], mend: boolean) => import("./patterns.js").Message} */
  return (folded, distinct, mend) => {
    const replaced = new Map();
    const doubtful = new Map();
    const unknown = mend && data.mended ? distinct.filter((word) => !known.has(word)) : [];
    for (const typed of unknown) {
      const slips = slipsOf(typed);
      if (!slips) continue;
      const meant = spellOut(typed, slips);
      if (meant.length === 1 && (typed.length > LONGEST_DOUBTFUL || meant[0].length > 1)) replaced.set(typed, meant[0]);
      else if (meant.length) doubtful.set(typed, [typed, ...meant.flat()]);
    }
    // In another language, every short word would pass for a slip of one of ours.
    if (doubtful.size && unknown.filter(isShort).length > distinct.filter((word) => common.has(word)).length) doubtful.clear();
    const words = ["."];
    const pauses = new Set();
    for (const word of folded) {
      const usual = spellings.get(word) ?? (replaced.size > 0 && replaced.get(word));
      if (usual) words.push(...usual);
      else if (word === ",") pauses.add(words.length);
      else words.push(word);
    }
    words.push(".");
    return { words, pauses, slips: doubtful.size ? words.map((word) => doubtful.get(word)) : undefined };
  };
}
