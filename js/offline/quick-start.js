// Has a snapshot made for the next visit, in time that the encoder does not need: together they could exhaust a phone.

const STEPS = 2;
const LONGEST_STEP_MS = 60_000;
const PATIENCE_MS = 15_000;

/** @type {Set<Promise<unknown>>} */
const urgent = new Set();
let interrupt = () => {};

/**
 * @template T
 * @param {Promise<T>} work
 */
export function beforeSnapshot(work) {
  urgent.add(work);
  interrupt();
  return work.finally(() => urgent.delete(work));
}

/** Settles when it is made, or is kept waiting. The site works without it, so a failure is not reported. */
export function prepareQuickStart() {
  let timer = 0;
  return new Promise((resolve) => {
    timer = setInterval(() => urgent.size && resolve(undefined), PATIENCE_MS);
    takeSteps().then(resolve);
  }).finally(() => clearInterval(timer));
}

async function takeSteps() {
  for (let taken = 0; taken < STEPS; ) {
    if (urgent.size) await Promise.allSettled(urgent);
    else if (await step()) taken += 1;
  }
}

/** @returns {Promise<boolean>} False if it was interrupted. */
function step() {
  const worker = new Worker(new URL("../engine/snapshot-worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve) => {
    worker.onmessage = worker.onerror = () => resolve(true);
    setTimeout(resolve, LONGEST_STEP_MS, true);
    interrupt = () => resolve(false);
  }).finally(() => worker.terminate());
}
