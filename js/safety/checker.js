// Gives a first safety state for whatever is in a text box, before Python has loaded.

import { messagesIn } from "./paste.js";
import { rank } from "./sentinel.js";
import { rememberStatements } from "./statements.js";

/** @typedef {import("./view.js").State} State */
/** @typedef {import("./sentinel.js").Sign} Sign */

const PIECE = 3000;
const OVERLAP = 600;
const LONGEST_SENTENCE = 6000;
// Only the newest statements can be news, and looking at each takes time.
const NEWEST = 20;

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
 * @param {ReturnType<typeof import("./sentinel.js").createSentinel>} sentinel
 * @param {any} table The content of transitions.json.
 * @param {any} attribution The content of attribution.json.
 */
export function createChecker(sentinel, table, attribution) {
  const fading = table.transitions.find((/** @type {any} */ row) => row.on === "calm");
  /** @param {Sign} sign */
  const gravity = (sign) => (table.riskToLife.includes(sign.kind) ? rank(sign.level) + (sign.under_way ? 1 : 0) : 0);
  const remember = () => rememberStatements((text) => Math.max(0, ...sentinel.scanMessage(text).map(gravity)));
  let seen = { high: remember(), medium: remember() };

  /**
   * Yields often, so that the caller can give way to the page. Before it reads a piece, it yields the languages
   * whose rules that piece lacks, and whether to wait for them. Only Python escalates repeated signs.
   * @param {string} text
   * @param {string[]} [typed] The parts of it that were typed, which count as the newest messages.
   * @returns {Generator<[string[], boolean] | void, {state: State, call?: "dialog" | "note"}>}
   */
  function* check(text, typed = []) {
    /** @type {(Sign & {calm: number, piece: string})[]} */
    const signs = [];
    let calm = 0;
    let minor = false;
    for (const { words, weight, unsure } of messagesIn(text, typed, attribution, sentinel.speaksOfSelf)) {
      const before = signs.length;
      for (let at = 0; at < words.length; at += PIECE) {
        const piece = words.slice(at && boundary(words, at - OVERLAP), boundary(words, at + PIECE));
        const lacking = sentinel.lacking(piece);
        // Only a language's whole rules can tell that a sign is someone else's words, quoted.
        if (lacking.length) yield [lacking, /["“«]/.test(piece) && sentinel.scanMessage(piece).length > 0];
        else yield;
        minor ||= !unsure && sentinel.saysUnder18(piece);
        for (const sign of sentinel.scanMessage(piece)) {
          if (!unsure) signs.push({ ...sign, calm, piece });
          else if (gravity(sign)) signs.push({ level: "medium", kind: sign.kind, calm, piece });
        }
      }
      if (signs.length === before) calm += weight;
      yield;
    }
    const isRecent = (/** @type {{calm: number}} */ sign) => calm - sign.calm < fading[minor ? "messagesUnder18" : "messages"];
    const recent = signs.filter(isRecent);
    const [high, medium] = /** @type {const} */ (["high", "medium"]).map((level) => {
      const risks = recent.filter((sign) => sign.level === level && gravity(sign));
      return seen[level](risks.slice(-NEWEST).map((sign) => sign.piece));
    });
    recent.sort((a, b) => rank(b.level) - rank(a.level));
    const kindsOf = (/** @type {Sign[]} */ some) => [...new Set(some.map((sign) => sign.kind))];
    const serious = kindsOf(recent.filter((sign) => sign.level !== "low"));
    const state = {
      level: recent[0]?.level ?? null,
      kinds: kindsOf(recent),
      urgent: recent.some((sign) => gravity(sign) >= rank("high")),
      under_way: recent.some((sign) => sign.under_way),
      earlier: kindsOf(signs.filter((sign) => sign.level !== "low" && !serious.includes(sign.kind))),
      minor,
    };
    return { state, call: high >= rank("high") ? "dialog" : high || medium ? "note" : undefined };
  }

  return { check, forget: () => void (seen = { high: remember(), medium: remember() }) };
}
