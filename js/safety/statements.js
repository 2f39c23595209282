// Remembers the statements of risk that help was shown for, so that a new one shows it and the same one does not.

import { sharedEnds } from "./typed.js";

// How many characters a corrected slip may differ by.
const SLIP = 3;

/** @param {(text: string) => number} gravity 0 for no risk to life, and more for a graver one. */
export function rememberStatements(gravity) {
  /** @type {Set<string>} */
  const seen = new Set();

  /** Whether a statement is an old one that was lengthened, shortened or corrected. @type {(old: string, now: string) => boolean} */
  function isEdit(old, now) {
    const [start, end] = sharedEnds(old, now);
    const [removed, added] = [old, now].map((text) => text.slice(start, text.length - end));
    const alike = (start > SLIP ? Math.min : Math.max)(removed.length, added.length) <= SLIP;
    if (gravity(now) > gravity(old)) return false;
    return now.includes(old) ? !gravity(now.replace(old, ".")) : alike && !gravity(added);
  }

  /** @type {(messages: string[]) => number} The gravity of the gravest new statement in them. */
  return (messages) => {
    const statements = messages.flatMap((message) => {
      const sentences = message.split(/[.!?\n]/).filter((sentence) => gravity(sentence));
      // A risk may show only in several sentences together.
      return Math.max(0, ...sentences.map(gravity)) < gravity(message) ? [message] : sentences;
    });
    const present = new Set(statements.map((text) => text.trim().toLowerCase()));
    const gone = [...seen].filter((old) => !present.has(old));
    const fresh = [...present].filter((now) => !seen.has(now) && !gone.some((old) => isEdit(old, now)));
    for (const now of present) seen.add(now);
    return Math.max(0, ...fresh.map(gravity));
  };
}
