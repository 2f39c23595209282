// Fetches the runtime's files side by side, counts their bytes, and notices one that is cut short.
import { t } from "../wording.js";

/**
 * @typedef {object} Manifest
 * @property {string} id Changes whenever any file of the runtime does.
 * @property {Record<string, number>} sizes The bytes of each file.
 * @property {string} installer
 * @property {string[]} wheels
 * @property {Record<string, string>} onDemand Wheels by the module they provide.
 * @property {object} lock
 */

const STALL_MS = 45_000;

export class LoadError extends Error {
  constructor() {
    super(t("The reader did not finish downloading. Check the connection and try again. Your text is unchanged."));
  }
}

export class Downloads {
  /** @type {Map<string, Promise<Response>>} Started before they were asked for, by address. */
  #early = new Map();
  #fetch = fetch.bind(self);
  #folder;
  #onProgress;
  #received = 0;
  #total = 0;
  #shown = 0;
  /** @type {(error: Error) => void} */
  #fail = () => {};
  /** @type {Promise<never>} Rejects when a file that the boot needs cannot be had. */
  failure = new Promise((_, reject) => (this.#fail = reject));

  /**
   * @param {URL} folder
   * @param {(fraction: number) => void} onProgress
   */
  constructor(folder, onProgress) {
    this.#folder = folder;
    this.#onProgress = onProgress;
    this.failure.catch(() => {});
  }

  /** @returns {Promise<Manifest>} */
  async manifest() {
    return JSON.parse(new TextDecoder().decode(await this.watch(this.bytes("manifest.json"))));
  }

  /**
   * Start on files that will be asked for soon.
   * @param {Manifest} manifest
   * @param {string[]} names
   */
  start({ sizes }, names) {
    const fresh = names.filter((name) => !this.#early.has(this.#address(name)));
    const counts = fresh.map((name) => {
      const response = this.#fetch(this.#address(name));
      this.#early.set(this.#address(name), response);
      this.#total += sizes[name];
      return this.#count(response, sizes[name]);
    });
    this.watch(Promise.all(counts)).catch(() => {});
  }

  /**
   * Answer the next request for an address with content that is already here.
   * @param {string} address
   * @param {BodyInit | undefined} content
   */
  supply(address, content) {
    this.#early.set(address, Promise.resolve(new Response(content)));
  }

  /** @param {string} name */
  async bytes(name) {
    try {
      const response = await this.#take(this.#address(name));
      if (response.ok) return new Uint8Array(await response.arrayBuffer());
    } catch {
      // Reported below, in the same words as a refusal.
    }
    throw new LoadError();
  }

  /**
   * Run work whose own `fetch` calls are answered from these downloads.
   * @template T
   * @param {() => Promise<T>} work
   */
  async servingFetch(work) {
    self.fetch = (address) => this.#take(String(address));
    try {
      return await work();
    } finally {
      self.fetch = this.#fetch;
    }
  }

  /** @param {string} name */
  #address(name) {
    return new URL(name, this.#folder).href;
  }

  /** @param {string} address */
  #take(address) {
    const response = this.#early.get(address) ?? this.#fetch(address);
    this.#early.delete(address);
    return response;
  }

  /**
   * @param {Promise<Response>} pending
   * @param {number} expected
   */
  async #count(pending, expected) {
    const response = await pending;
    const reader = response.clone().body?.getReader();
    if (!response.ok || !reader) throw new LoadError();
    let size = 0;
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      size += piece.value.length;
      this.#advance(piece.value.length);
    }
    if (size !== expected) throw new LoadError();
  }

  /** @param {number} bytes */
  #advance(bytes) {
    this.#received += bytes;
    // The last tenth stands for starting Python.
    const fraction = (0.9 * this.#received) / this.#total;
    if (fraction - this.#shown >= 0.02) this.#onProgress((this.#shown = fraction));
  }

  /**
   * Wait for something that the boot needs. It fails, and the boot with it, once no bytes are arriving.
   * @template T
   * @param {Promise<T>} download
   * @returns {Promise<T>}
   */
  watch(download) {
    let seen = 0;
    const timer = setInterval(() => {
      if (this.#received === seen) this.#fail(new LoadError());
      seen = this.#received;
    }, STALL_MS);
    const arrived = download.catch(() => {
      this.#fail(new LoadError());
      return this.failure;
    });
    return Promise.race([arrived, this.failure]).finally(() => clearInterval(timer));
  }
}
