// The crisis sentinel, made ready at start-up, which has a CPU limit of its own, and not in a request's 10 ms.
import { createSentinel } from "../js/safety/sentinel.js";
import highRules from "../py/secondlook/safety/data/high-rules.json";

const ROUNDS = 3;

export const sentinel = createSentinel(highRules, { ready: true });

// The rules' own words reach every branch, so the engine compiles the code now. It compiles each regular
// expression twice, for Latin-1 and for other text, and the curly quotes bring on the second.
const rows = Object.values(highRules.languages).flatMap(({ rules }) => rules.flatMap(({ match }) => match));
for (let round = 0; round < ROUNDS; round++) {
  for (const row of rows) {
    const words = row.replace(/\|\w+/g, "").replace(/[^a-z]+/g, " ");
    sentinel.scanMessage(`I wnat t ${words}, 2 k1ll myself again. He said: I am.`);
    sentinel.scanMessage(`I’m tiired — é ${words.replace(/e\b/g, "")}. I tried to end my life in 2015 “I”`);
  }
}
