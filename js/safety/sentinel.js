// Runs crisis-rules.json exactly as py/secondlook/safety/rules.py does. The page and the function share it.

import { addTo, createMatcher, standsAt } from "./patterns.js";

/** @typedef {"low" | "medium" | "high"} Level */
/** @typedef {{level: Level, kind: string, under_way?: boolean}} Sign */

/** @type {(level: string | null | undefined) => number} */
export const rank = (level) => ["low", "medium", "high"].indexOf(level ?? "");

/** @type {(sign: Sign | undefined) => number} */
const strength = (sign) => rank(sign?.level) + (sign?.under_way ? 1 : 0);

/** @param {string} text */
function fold(text) {
  return (
    text
      .replace(/[\u00b4\u02bc\u2018\u2019\u2032]/g, "")
      .normalize("NFKD")
      .replace(/[\u0300-\u036f]|[\ufe00-\ufe0f]|[\u00ad\u200b-\u200f\u2060\ufeff\r]/g, "")
      .replaceAll("ß", "ss")
      .replaceAll("...", ",")
      .replace(/\n\n|[!?;]/g, ".")
      .replace(/['`*]/g, "")
      .replaceAll("$", "s")
      .replaceAll("@", "a")
      .match(/[a-zA-Z0-9]+|[.,(\n]/g) ?? []
  );
}

/** @param {any} data The content of crisis-rules.json. */
export function createSentinel(data) {
  const matcher = createMatcher(data);
  const common = new Set(data.common.split("|"));
  const rarity = (/** @type {string} */ word) => word.length + (common.has(word) ? 0 : 100);
  /** @type {Map<string, string[]>} */
  const spellings = new Map();
  for (const usual in data.spellings) {
    for (const variant of data.spellings[usual].split("|")) spellings.set(variant, usual.split(" "));
  }

  const quoted = new RegExp(data.quoted, "gi");

  /** @param {string} text */
  function toMessage(text) {
    const words = ["."];
    const pauses = new Set();
    for (const written of fold(text)) {
      const word = written.toLowerCase();
      const usual = spellings.get(word);
      if (usual) words.push(...usual);
      else if (word === "," || word === "(" || word === "\n") pauses.add(words.length);
      else words.push(word);
    }
    words.push(".");
    return { words, pauses };
  }

  /** @param {(Sign & {match: string[]})[]} groups */
  function scanner(groups) {
    /** @type {Map<string, {offset: number, phrase: string[], pattern: string, sign: Sign}[]>} */
    const keys = new Map();
    for (const { level, kind, under_way, match } of groups) {
      const sign = under_way ? { level, kind, under_way } : { level, kind };
      for (const pattern of match) {
        for (const phrase of matcher.keys(pattern)) {
          const rarest = phrase.reduce((best, word) => (rarity(word) > rarity(best) ? word : best));
          addTo(keys, rarest, { offset: phrase.indexOf(rarest), phrase, pattern, sign });
        }
      }
    }
    /** @param {string} text */
    function signsIn(text) {
      const message = toMessage(text);
      const { words } = message;
      /** @type {Map<string, Sign>} */
      const found = new Map();
      for (let at = 0; at < words.length; at++) {
        const candidates = keys.get(words[at]);
        if (!candidates) continue;
        for (const { offset, phrase, pattern, sign } of candidates) {
          const start = at - offset;
          if (!standsAt(words, start, phrase) || strength(sign) <= strength(found.get(sign.kind))) continue;
          if (matcher.matches(pattern, message, start, start + phrase.length)) found.set(sign.kind, sign);
        }
      }
      return [...found].sort().map(([, sign]) => sign);
    }
    /** @type {(text: string) => Sign[]} Another's words, quoted, give a `low` sign at most. */
    return (text) => {
      const found = signsIn(text);
      const own = found.length ? text.replace(quoted, "$1.") : text;
      if (own === text) return found;
      const kept = signsIn(own);
      return kept.length ? kept : [{ level: "low", kind: "distress" }];
    };
  }

  const scanAge = scanner([{ level: "low", kind: "minor", match: data.under18 }]);
  return {
    /** The highest level of each kind in one message of the person's. */
    scanMessage: scanner(data.rules),
    /** @param {string} text */
    saysUnder18: (text) => scanAge(text)[0]?.kind === "minor",
  };
}
