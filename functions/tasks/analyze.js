// Labels a window of a conversation. The page verifies and calibrates what comes back.
import prompt from "../../docs/generated/system-prompt.md";
import { Failure } from "../failure.js";
import schemas from "./analyze-schemas.json";
import { holds } from "./quotes.js";
import { reasonIn } from "./reasons.js";

/** @typedef {{turn: number, role: string, text: string, context?: true}} Turn */

const CODES = new Set(schemas.full.properties.findings.items.properties.code.enum);

/** @type {import("./index.js").Task<{turns: Turn[], labelsOnly: boolean}>} */
export const analyze = {
  route: "/api/analyze",
  prompt,

  check(body) {
    const { turns, labelsOnly = false, ...rest } = body ?? {};
    const valid = Array.isArray(turns) && turns.length > 0 && typeof labelsOnly === "boolean";
    if (!valid || Object.keys(rest).length > 0) throw new Failure("bad-request");
    return { turns: turns.map(checkTurn), labelsOnly };
  },

  saysCrisis: ({ labelsOnly }) => labelsOnly,

  ownWords: ({ turns }) => turns.filter(({ role }) => role === "user").map(({ text }) => text),

  // As JSON, no text can pose as another message.
  content: ({ turns }) => turns.map((turn) => JSON.stringify(turn)).join("\n"),

  schema: (crisis) => (crisis ? schemas.labelsOnly : schemas.full),

  reply(answer, { turns }, crisis) {
    if (!Array.isArray(answer?.findings)) throw new Failure("malformed");
    const findings = answer.findings.map((/** @type {unknown} */ entry) => rebuild(entry, turns, crisis));
    if (findings.length > 0 && !findings.some(Boolean)) throw new Failure("malformed");
    return { findings };
  },
};

/**
 * @param {any} given
 * @param {number} position
 * @returns {Turn}
 */
function checkTurn(given, position) {
  const { turn = position, role, text, context } = given ?? {};
  const valid = Number.isSafeInteger(turn) && turn >= 0 && ["user", "assistant"].includes(role);
  if (!valid || typeof text !== "string") throw new Failure("bad-request");
  return context === true ? { turn, role, text, context } : { turn, role, text };
}

/**
 * Only a known code, the caller's own words and one short reason get out, which is no use as a chatbot.
 * Anything else is blanked rather than removed, so that the page can count what was dropped.
 * @param {any} entry
 * @param {Turn[]} turns
 * @param {boolean} crisis
 */
function rebuild(entry, turns, crisis) {
  const [turn, confidence] = [entry?.turn, entry?.confidence].map((value) => Number(value ?? NaN));
  if (!Number.isInteger(turn) || !Number.isFinite(confidence)) return null;
  if (typeof entry.code !== "string" || typeof entry.quote !== "string") return null;
  const named = entry.code.trim().toLowerCase();
  const code = CODES.has(named) ? named : "";
  const quoted = turns.some((line) => line.turn === turn && holds(line.text, entry.quote));
  const label = { code, turn, quote: quoted ? entry.quote : "", confidence };
  const reasoning = reasonIn(entry);
  return !crisis && label.code && label.quote && reasoning !== undefined ? { ...label, reasoning } : label;
}
