// A message as the crisis rules read it: the twin of words.py and slips.py in py/secondlook/safety/.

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
    .replace(/[^ -~\n\r]+/g, (foreign) =>
      foreign
        .replace(/[\p{Mn}\p{Cf}]/gu, "")
        .replace(/ß/g, "ss")
        .replace(/ς/g, "σ")
        .replace(/[\u2013\u2014]/g, ",")
        .replace(/[^\p{L}\p{N},]/gu, " ")
        .replace(/[^ -~]+/g, " $& "),
    );
  return (
    letters
      .replace(/\r/g, "")
      .replace(/\.\.\.| - /g, ",")
      .replace(/\n\n|[!?;]/g, ".")
      .replace(/[(\n]/g, ",")
      .replace(/['`*]/g, "")
      .replace(/\$/g, "s")
      .replace(/@/g, "a")
      .match(/[a-z0-9]+|[.,]|[^ -~]+/g) ?? []
  );
}

/** The same for a word with digits for letters. A 1 may be an i or an l. */
const shape = (/** @type {string} */ word) => word.replace(/[013457l]/g, (each) => "oieasti"["013457l".indexOf(each)]);

/** @param {string} word */
function shortened(word) {
  const forms = [word];
  for (let at = 0; at < word.length; at++) forms.push(word.slice(0, at) + word.slice(at + 1));
  return forms;
}

/**
 * Whether one letter is wrong, missing or extra, or two have changed places. A last s or d is an ending.
 * @type {(typed: string, word: string) => boolean}
 */
function isSlip(typed, word) {
  let at = 0;
  while (at < word.length && typed[at] === word[at]) at++;
  const [rest, wanted] = [typed.slice(at), word.slice(at)];
  if (rest.length > wanted.length) return rest.slice(1) === wanted && !(at > 2 && /^[sd]$/.test(rest));
  return [rest, rest.slice(1)].includes(wanted.slice(1)) || rest === wanted[1] + wanted[0] + wanted.slice(2);
}

/**
 * Gives the words that a mistyped word may stand for, or else two words that have lost their space.
 * @param {string[]} words
 * @returns {(typed: string) => string[]}
 */
export function createSlips(words) {
  const all = new Set(words);
  /** @type {Map<string, string[]>} */
  const near = new Map();
  /** @type {Map<string, string[]>} */
  const byShape = new Map();
  for (const word of words) {
    addTo(byShape, shape(word), word);
    for (const short of shortened(word)) addTo(near, short, word);
  }

  /** @param {string} typed */
  function nearTo(typed) {
    /** @type {string[]} */
    const meant = [];
    for (const short of shortened(typed)) {
      for (const word of near.get(short) ?? []) if (!meant.includes(word) && isSlip(typed, word)) meant.push(word);
    }
    return meant.length ? meant.sort() : undefined;
  }

  return (typed) => {
    if (typed.length > 20 || !/[a-z]/.test(typed)) return [];
    if (/\d/.test(typed)) return byShape.get(shape(typed)) ?? [];
    const single = typed.replace(/(.)\1+/g, "$1");
    if (all.has(single)) return [single];
    const meant = nearTo(typed) ?? (single !== typed && nearTo(single));
    if (meant) return meant;
    const cut = [1, 2, typed.length - 2].find((at) => all.has(typed.slice(0, at)) && all.has(typed.slice(at)));
    return cut ? [`${typed.slice(0, cut)} ${typed.slice(cut)}`] : [];
  };
}
