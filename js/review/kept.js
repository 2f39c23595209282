// Work kept on the device. The database exists only from when the coder opts in until they erase it.

const NAME = "secondlook-review";
const STORE = "kept";
// A reloading page takes a moment to let go of its lock.
const LOCK_PATIENCE_MS = 2000;

/** @type {(() => void) | undefined} */
let release;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => T} use
 */
async function transact(mode, use) {
  const opening = indexedDB.open(NAME, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await settled(opening);
  try {
    const transaction = database.transaction(STORE, mode);
    const result = use(transaction.objectStore(STORE));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return result;
  } finally {
    database.close();
  }
}

/** Only one tab may keep work, or each would write over the other's. @returns {Promise<boolean>} */
export function claim() {
  if (release) return Promise.resolve(true);
  return new Promise((resolve) => {
    const hold = () => {
      resolve(true);
      return new Promise((end) => (release = () => end(undefined)));
    };
    navigator.locks.request(NAME, { signal: AbortSignal.timeout(LOCK_PATIENCE_MS) }, hold).catch(() => resolve(false));
  });
}

/** @returns {Promise<{inputs: import("./types.js").Inputs, log: string} | undefined>} */
export async function load() {
  if (!(await indexedDB.databases()).some(({ name }) => name === NAME)) return undefined;
  const [inputs, log] = await transact("readonly", (store) => [store.get("inputs"), store.get("log")]);
  return inputs.result && { inputs: inputs.result, log: log.result };
}

/** @param {Record<string, unknown>} entries */
export function put(entries) {
  return transact("readwrite", (store) => Object.entries(entries).forEach(([key, value]) => store.put(value, key)));
}

export async function erase() {
  await settled(indexedDB.deleteDatabase(NAME));
  letGo();
}

export function letGo() {
  release?.();
  release = undefined;
}
