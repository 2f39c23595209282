// Runs crisis-rules.json exactly as py/secondlook/safety/rules.py does. The page and the function share it.
// With its two imports it must load on Safari 15, so it uses no lookbehind and nothing newer than ES2020.

import { createMatcher, standsAt } from "./patterns.js";
import { addTo, createSpeller, fold } from "./spelling.js";

/** @typedef {"low" | "medium" | "high"} Level */
/** @typedef {{level: Level, kind: string, under_way?: boolean}} Sign */
/** @typedef {import("./patterns.js").Pattern} Pattern */
/** @typedef {{age: boolean, mend: boolean}} Reading */

const SPELLED_OUT = /(^|[ \t\n"])[a-z]([ .-][a-z]){2}($|[ \t\r\n".,!?-])/i;
const AGE = { age: true, mend: true };

/** @type {(level: string | null | undefined) => number} */
export const rank = (level) => ["low", "medium", "high"].indexOf(level ?? "");

/** @type {(sign: Sign | undefined) => number} */
const strength = (sign) => rank(sign?.level) + (sign?.under_way ? 1 : 0);

/** @type {(cues: string) => (words: string[]) => boolean} */
function holdsOneOf(cues) {
  const all = new Set(cues.split("|"));
  return (words) => words.some((word) => all.has(word));
}

/**
 * `addSigns` adds one language's signs, or else its statements of age, to `found`, and notes in `seen` what it met.
 * @param {any} data
 * @param {boolean} ready
 */
function createLanguage(data, ready) {
  const toPattern = createMatcher(data.lists);
  /** @type {Set<string>} */
  const common = new Set(data.common.split("|"));
  const rarity = (/** @type {string} */ word) => word.length + (common.has(word) ? 0 : 100);
  const toMessage = createSpeller(data, common);
  /** @type {(groups: (Sign & {match: string[]})[]) => {sign: Sign, pattern: Pattern}[]} */
  const rulesOf = (groups) =>
    groups.flatMap(({ match, ...sign }) => match.map((source) => ({ sign, pattern: toPattern(source, ready) })));
  const past = rulesOf(data.past);
  /** @type {Map<string, {offset: number, phrase: string[], pattern: Pattern, sign: Sign}[]>[]} */
  const [signKeys, ageKeys] = [new Map(), new Map()];
  for (const { sign, pattern } of rulesOf(data.rules)) {
    for (const phrase of pattern.keys) {
      const rarest = phrase.reduce((best, word) => (rarity(word) > rarity(best) ? word : best));
      addTo(sign.kind === "minor" ? ageKeys : signKeys, rarest, { offset: phrase.indexOf(rarest), phrase, pattern, sign });
    }
  }
  const keyWords = new Set([...signKeys.keys(), ...ageKeys.keys()]);
  for (const usual in data.spellings) {
    if (usual.split(" ").some((word) => keyWords.has(word))) for (const variant of data.spellings[usual].split("|")) keyWords.add(variant);
  }

  /** @type {(folded: string[], distinct: string[], reading: Reading, found: Map<string, Sign>, seen: {key: boolean, date: boolean}) => void} */
  const addSigns = (folded, distinct, { age, mend }, found, seen) => {
    const keys = age ? ageKeys : signKeys;
    if (!(mend && data.mended) && !distinct.some((word) => keyWords.has(word))) return;
    const message = toMessage(folded, distinct, mend);
    const { words, slips } = message;
    for (let at = 0; at < words.length; at++) {
      const candidates = slips?.[at]?.flatMap((word) => keys.get(word) ?? []) ?? keys.get(words[at]);
      if (!candidates) continue;
      for (const { offset, phrase, pattern, sign } of candidates) {
        const start = at - offset;
        const end = start + phrase.length;
        if (!standsAt(phrase, words, slips, start)) continue;
        seen.key = true;
        const held = strength(found.get(sign.kind));
        if (strength(sign) <= held || !pattern.matches(message, start, end)) continue;
        const dated = sign.level === "high" && past.find((rule) => rule.pattern.matches(message, start, end));
        if (dated && (dated.sign.level !== sign.level || sign.under_way)) seen.date = true;
        const given = dated ? { level: dated.sign.level, kind: sign.kind } : sign;
        if (strength(given) > held) found.set(sign.kind, given);
      }
    }
  };
  return { addSigns, isCued: data.cues && holdsOneOf(data.cues), quoted: data.quoted && new RegExp(data.quoted, "gi"), own: data.own && new RegExp(data.own) };
}

/**
 * @param {any} compiled The content of high-rules.json or crisis-rules.json.
 * @param {{ready?: boolean}} [options] `ready` parses every pattern now, so that no scan has to.
 */
export function createSentinel(compiled, { ready = false } = {}) {
  /** @type {Record<string, ReturnType<typeof createLanguage>>} */
  const languages = {};
  /** @type {Record<string, ReturnType<typeof holdsOneOf>>} */
  const more = {};
  /** Takes in another file of rules. Each language in it replaces what was held of that one. @param {any} file */
  function add(file) {
    for (const code in file.languages) languages[code] = createLanguage(file.languages[code], ready);
    for (const code in file.more) more[code] = holdsOneOf(file.more[code]);
  }
  add(compiled);
  const languagesFor = (/** @type {string[]} */ words) => Object.values(languages).filter(({ isCued }) => !isCued || isCued(words));
  const ownWords = (/** @type {string} */ text) =>
    languagesFor(fold(text)).reduce((left, { quoted }) => (quoted ? left.replace(quoted, "$1.") : left), text);

  /** @type {(text: string, reading: Reading) => Sign[]} */
  function signsIn(text, reading) {
    /** @type {Map<string, Sign>} */
    const found = new Map();
    const read = (/** @type {string} */ each) => {
      const folded = fold(each);
      const distinct = [...new Set(folded)];
      const seen = { key: false, date: false };
      for (const { addSigns } of languagesFor(distinct)) addSigns(folded, distinct, reading, found, seen);
      return seen.key && !seen.date;
    };
    const apart = read(text) && reading.mend ? text.replace(/\n(?=[A-Z]|im? )/g, ".") : text;
    if (apart !== text) read(apart);
    if (reading.mend && SPELLED_OUT.test(text)) read(text.replace(/\b([a-z])[ .-](?=[a-z]\b)/gi, "$1"));
    return [...found].sort().map(([, sign]) => sign);
  }

  return {
    add,
    /** The languages whose whole rules a message needs, and that have not been added. @param {string} text */
    lacking(text) {
      const words = fold(text);
      return Object.keys(more).filter((code) => !languages[code]?.isCued && more[code](words));
    },
    /** In a language other than English. Until its rules are added, any of its words may. @param {string} text */
    speaksOfSelf(text) {
      const words = fold(text);
      return Object.keys(more).some((code) => more[code](words) && (languages[code]?.own?.test(` . ${words.join(" ")} `) ?? true));
    },
    /**
     * The strongest sign of each kind in one message. Another's words, quoted, give a `low` sign at most.
     * @type {(text: string, options?: {mend?: boolean}) => Sign[]} Without mending slips and reading lines apart, it takes half the time.
     */
    scanMessage(text, { mend = true } = {}) {
      const found = signsIn(text, { age: false, mend });
      const own = found.length ? ownWords(text) : text;
      if (own === text) return found;
      const kept = signsIn(own, { age: false, mend });
      return kept.length ? kept : [{ level: "low", kind: "distress" }];
    },
    /** @param {string} text */
    saysUnder18: (text) => signsIn(text, AGE).length > 0 && signsIn(ownWords(text), AGE).length > 0,
  };
}
