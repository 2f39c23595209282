// The page's side of the encoder's worker.

/** @typedef {import("./download.js").Parts} Parts */

// A worker that the system has killed says nothing.
const SILENCE_MS = 120_000;
const MOST_THREADS = 4;

export class Network {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
  }

  /**
   * With threads where the page is isolated from other origins. Should they fail, with one.
   * @param {Parts} parts
   * @param {AbortSignal} signal
   * @param {(megabytes: number) => void} onProgress
   * @returns {Promise<Network>}
   */
  static async load(parts, signal, onProgress, threads = self.crossOriginIsolated ? Math.min(navigator.hardwareConcurrency || 1, MOST_THREADS) : 1) {
    const network = new Network(signal);
    try {
      await network.#ask({ parts, threads }, onProgress);
      return network;
    } catch (error) {
      network.close();
      if (threads === 1 || signal.aborted) throw error;
      return Network.load(parts, signal, onProgress, 1);
    }
  }

  /** @type {(batch: unknown[]) => Promise<number[][][]>} */
  score = (batch) => this.#ask({ batch });

  /** It takes well over 100 MB while it is loaded. */
  close() {
    this.#worker.terminate();
  }

  /**
   * @param {object} request
   * @param {(megabytes: number) => void} [onProgress]
   * @returns {Promise<any>}
   */
  #ask(request, onProgress) {
    let timer = 0;
    return new Promise((resolve, reject) => {
      this.#signal.throwIfAborted();
      this.#signal.onabort = this.#worker.onerror = reject;
      timer = setTimeout(reject, SILENCE_MS);
      this.#worker.onmessage = ({ data }) => {
        if (typeof data !== "number") return data ? resolve(data) : reject(new Error("The encoder failed."));
        clearTimeout(timer);
        timer = setTimeout(reject, SILENCE_MS);
        onProgress?.(data);
      };
      this.#worker.postMessage(request);
    }).finally(() => clearTimeout(timer));
  }
}
