// The crisis sentinel, kept within a request's 10 ms of CPU.
import { createSentinel } from "../js/safety/sentinel.js";
import highRules from "../py/secondlook/safety/data/high-rules.json";
import otherHighRules from "./other-high-rules.json";

const MENDED_CHARACTERS = 3000;
const WARMING_ROUNDS = 3;
// Start-up may take a second at most.
const ROWS_PER_PRACTICE = 2;

const sentinel = createSentinel(highRules, { ready: true });
// Built now, since a request has no time for that. Each language runs only on a text that holds one of its cues.
sentinel.add(otherHighRules);

/**
 * All of the texts are read, but slips of the thumb are mended only in the newest.
 * @param {string[]} texts
 */
export function signsIn(texts) {
  let left = texts.reduce((sum, text) => sum + text.length, 0);
  return texts.flatMap((text) => {
    const mend = left <= MENDED_CHARACTERS;
    left -= text.length;
    return sentinel.scanMessage(text, { mend });
  });
}

// Start-up has a CPU limit of its own, so the engine is made to compile the code now. The rules' own words reach
// most branches, and the curly quotes bring on each regular expression's second form, for text beyond Latin-1.
const rows = [highRules.languages.en, ...Object.values(otherHighRules.languages)].flatMap(({ rules }) => rules.flatMap(({ match }) => match));
const practice = rows.filter((_, index) => index % ROWS_PER_PRACTICE === 0).flatMap((row) => {
  const words = row.replace(/\|\w+/g, "").replace(/[^a-z]+/g, " ");
  return [
    `I wnat t ${words}, 2 k1ll myself again. He said: I am misunderstanding`,
    `I’m tiired — é ${words.replace(/e\b/g, "")}. I tried to end my life in 2015 “I” misunderstanding`,
    "Nothing here is a key. Thanks!",
  ];
});
for (let round = 0; round < WARMING_ROUNDS; round++) {
  signsIn(JSON.parse(JSON.stringify(practice)));
  for (const text of practice) signsIn([text]);
}
