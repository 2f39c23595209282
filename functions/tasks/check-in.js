// Characterises one check-in note. The page calibrates what comes back and makes the reply from fixed text.
import prompt from "../../docs/generated/check-in-prompt.md";
import { Failure } from "../failure.js";
import facts from "./check-in.json";
import { holds } from "./quotes.js";
import { reasonIn } from "./reasons.js";

/** @typedef {{pack: string, note: string}} Note */

const PACKS = new Map(Object.entries(facts.packs));
const FLAG = facts.schema.properties.safety_flags.items.properties;

/** @type {(value: unknown) => any[]} */
const list = (value) => (Array.isArray(value) ? value : []);
/** @type {(value: unknown, known: string[]) => string} Empty for anything unknown. */
const oneOf = (value, known) => known.find((id) => typeof value === "string" && id === value.trim().toLowerCase()) ?? "";

/** @type {import("./index.js").Task<Note>} */
export const checkIn = {
  route: "/api/check-in",
  prompt,

  check(body) {
    const { pack, note, ...rest } = body ?? {};
    const valid = PACKS.has(pack) && typeof note === "string" && note.trim() && Object.keys(rest).length === 0;
    if (!valid) throw new Failure("bad-request");
    if (note.length > facts.longestNote) throw new Failure("too-large");
    return { pack, note };
  },

  ownWords: ({ note }) => [note],

  inCrisis: (signs) => ({ hypotheses: [], questions: [], safety_flags: signs }),

  content: (input) => JSON.stringify(input),

  schema: () => facts.schema,

  reply(answer, { pack, note }) {
    const codes = PACKS.get(pack) ?? [];
    const flags = flagsIn(answer?.safety_flags);
    const guesses = list(answer?.hypotheses).filter(isGuess);
    const understood = Array.isArray(answer?.hypotheses) && (guesses.length > 0 || answer.hypotheses.length === 0);
    // A safety flag is passed on however broken the rest of the answer is.
    if (!understood && flags.length === 0) throw new Failure("malformed");
    if (flags.some(({ level }) => level === "high")) return { hypotheses: [], questions: [], safety_flags: flags };
    const quoted = guesses.filter(({ quote }) => quote.trim() && holds(note, quote));
    return {
      hypotheses: codes.flatMap((code) => rebuild(code, quoted)),
      questions: [...new Set(list(answer.questions).map((code) => oneOf(code, codes)))].filter(Boolean),
      safety_flags: flags,
    };
  },
};

/** @param {any} entry */
function isGuess(entry) {
  return typeof entry?.code === "string" && typeof entry.quote === "string" && Number.isFinite(entry.confidence);
}

/**
 * Only a known code, the caller's own words and one short reason get out, which is no use as a chatbot.
 * @param {string} code
 * @param {any[]} guesses
 */
function rebuild(code, guesses) {
  const guess = guesses.find((each) => oneOf(each.code, [code]));
  if (!guess) return [];
  return [{ code, confidence: guess.confidence, reasoning: reasonIn(guess) ?? "", quote: guess.quote }];
}

/** @param {unknown} given */
function flagsIn(given) {
  return list(given)
    .map((flag) => ({ level: oneOf(flag?.level, FLAG.level.enum), kind: oneOf(flag?.kind, FLAG.kind.enum) }))
    .filter(({ level }) => level);
}
