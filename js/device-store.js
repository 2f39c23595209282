// Something kept on the device. Its database exists only from when the person opts in until they erase it.

const STORE = "kept";
// A reloading page takes a moment to let go of its lock.
const LOCK_PATIENCE_MS = 2000;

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

/** @param {string} name */
export function deviceStore(name) {
  /** @type {(() => void) | undefined} */
  let release;
  // Whether this tab has been keeping work here. If the database is then gone, another tab erased it.
  let inUse = false;
  const otherTabs = () => new BroadcastChannel(name);

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => T} use
   */
  async function transact(mode, use) {
    const mayCreate = mode === "readwrite" && !inUse;
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => {
      if (mayCreate) return opening.result.createObjectStore(STORE);
      opening.transaction?.abort();
      letGo();
    };
    const database = await settled(opening);
    inUse = Boolean(release);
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
  function claim() {
    if (release) return Promise.resolve(true);
    return new Promise((resolve) => {
      const hold = () => {
        resolve(true);
        return new Promise((end) => (release = () => end(undefined)));
      };
      const wait = () => navigator.locks.request(name, { signal: AbortSignal.timeout(LOCK_PATIENCE_MS) }, hold);
      // A free lock is taken with no time limit, which a busy device could miss.
      navigator.locks.request(name, { ifAvailable: true }, (lock) => (lock ? hold() : wait())).catch(() => resolve(false));
    });
  }

  const exists = async () => (await indexedDB.databases()).some((each) => each.name === name);

  /** @type {(...keys: string[]) => Promise<any[]>} */
  async function get(...keys) {
    if (!(await exists())) return [];
    return (await transact("readonly", (store) => keys.map((key) => store.get(key)))).map(({ result }) => result);
  }

  /** @param {Record<string, unknown>} entries */
  const put = (entries) => transact("readwrite", (store) => Object.entries(entries).forEach(([key, value]) => store.put(value, key)));

  async function erase() {
    await settled(indexedDB.deleteDatabase(name));
    letGo();
    otherTabs().postMessage("erased");
  }

  /** @param {() => unknown} listener Also hears this tab's own `erase`. */
  const onErased = (listener) => otherTabs().addEventListener("message", listener);

  function letGo() {
    release?.();
    release = undefined;
    inUse = false;
  }

  return { claim, exists, get, put, erase, onErased, letGo };
}
