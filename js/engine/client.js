// The page's side of the Python worker.
import { t } from "../wording.js";

/**
 * @typedef {object} Status
 * @property {"idle" | "loading" | "ready" | "failed"} state
 * @property {number} fraction How much has loaded, from 0 to 1.
 * @property {string} message Says what went wrong when the state is "failed".
 */

/**
 * @typedef {object} CallOptions
 * @property {Blob[]} [files]
 * @property {(progress: any) => void} [onProgress]
 * @property {AbortSignal} [signal]
 */

/** @typedef {{resolve: (result: any) => void, reject: (error: Error) => void} & CallOptions} Pending */

const NO_WEBASSEMBLY = t("This browser has WebAssembly missing or switched off, and the reader needs it. Try another browser.");
const CRASHED = t("The reader stopped unexpectedly, perhaps for lack of memory. Your text is unchanged.");

export class EngineError extends Error {
  /** @param {{id: string, message: string, safety?: any}} details `safety` is the state of a refused input. */
  constructor({ id, message, safety }) {
    super(message);
    this.id = id;
    this.safety = safety;
  }
}

class Engine {
  /** @type {Status} */
  status = { state: "idle", fraction: 0, message: "" };
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, Pending>} */
  #pending = new Map();
  /** @type {((status: Status) => void)[]} */
  #listeners = [];
  #lastId = 0;

  /** @param {(status: Status) => void} listener Called now and at every change. */
  watch(listener) {
    this.#listeners.push(listener);
    listener(this.status);
  }

  /** Start Python unless it is running. After a failure, this is the retry. */
  start() {
    if (this.#worker) return;
    if (typeof WebAssembly !== "object") return this.#fail({ id: "no-webassembly", message: NO_WEBASSEMBLY });
    this.#set({ state: "loading", fraction: 0, message: "" });
    this.#worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = (event) => this.#receive(event.data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      const loading = this.status.state === "loading";
      this.#fail({ id: "crashed", message: loading ? t("The reader did not finish loading.") : CRASHED });
    };
  }

  /** End the worker, and with it every copy of the person's text that Python held. */
  stop() {
    this.#end({ id: "cancelled", message: t("Cancelled.") });
    this.#set({ state: "idle", fraction: 0, message: "" });
  }

  /**
   * Run a handler of `secondlook.browser`. It may be called while Python is still loading.
   * @param {string} method
   * @param {Record<string, unknown>} [params]
   * @param {CallOptions} [options]
   * @returns {Promise<any>}
   */
  call(method, params = {}, options = {}) {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      this.#pending.set(id, { resolve, reject, ...options });
      this.start();
      this.#worker?.postMessage({ id, method, params, files: options.files ?? [] });
      if (options.signal?.aborted) this.#cancel(id);
      options.signal?.addEventListener("abort", () => this.#cancel(id), { once: true });
    });
  }

  /** @param {number} id */
  #cancel(id) {
    this.#worker?.postMessage({ id, cancel: true });
    this.#receive({ id, error: { id: "cancelled", message: t("Cancelled.") } });
  }

  /** @param {any} message */
  #receive(message) {
    if ("loaded" in message) return this.#set({ state: "loading", fraction: message.loaded, message: "" });
    if ("ready" in message) return this.#set({ state: "ready", fraction: 1, message: "" });
    if ("crashed" in message) return this.#fail({ id: "crashed", message: CRASHED });
    if ("failed" in message) return this.#fail(message.failed);
    const pending = this.#pending.get(message.id);
    if ("progress" in message) return pending?.onProgress?.(message.progress);
    this.#pending.delete(message.id);
    if ("error" in message) pending?.reject(new EngineError(message.error));
    else pending?.resolve(message.result);
  }

  /** @param {{id: string, message: string}} details */
  #fail(details) {
    this.#end(details);
    this.#set({ state: "failed", fraction: 0, message: details.message });
  }

  /** @param {{id: string, message: string}} details */
  #end(details) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#pending.values()) reject(new EngineError(details));
    this.#pending.clear();
  }

  /** @param {Status} status */
  #set(status) {
    this.status = status;
    for (const listener of this.#listeners) listener(status);
  }
}

export const engine = new Engine();
