// A phone that runs short of memory kills the tab without a word. A mark that is left behind shows that it did.

const MARK = "secondlook-encoder-loading";

/** @param {(storage: Storage) => unknown} use A browser may refuse storage altogether. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export async function wasKilled() {
  if (!withStorage((storage) => storage.getItem(MARK))) return false;
  // A tab that is loading it right now holds the lock.
  const locks = await navigator.locks?.query().catch(() => undefined);
  return !locks?.held?.some(({ name }) => name === MARK);
}

/**
 * @template T
 * @param {() => Promise<T>} work
 */
export async function markedWhile(work) {
  const unmark = () => withStorage((storage) => storage.removeItem(MARK));
  withStorage((storage) => storage.setItem(MARK, "1"));
  addEventListener("pagehide", unmark);
  const working = work();
  navigator.locks?.request(MARK, { mode: "shared" }, () => working).catch(() => {});
  try {
    return await working;
  } finally {
    unmark();
    removeEventListener("pagehide", unmark);
  }
}
