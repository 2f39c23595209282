// Carries one picture after another to Tesseract's worker, and its words on to Python.
import { engine, EngineError } from "../engine/client.js";
import { keepOffline } from "../offline/index.js";
import { t } from "../wording.js";

// A worker that the system has killed says nothing. The first answer also waits for the download.
const SILENCE_MS = 180_000;

export const NOT_LOADED = { id: "load-failed", message: t("The reader for pictures did not download. Check the connection and try again.") };
const STOPPED = { id: "fault", message: t("The reader for pictures stopped, perhaps for lack of memory.") };

export class Recogniser {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #language = "en";
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
  }

  async start() {
    await this.#ask(this.#language);
    keepOffline(["ocr/tesseract", "ocr/en."]);
  }

  /** It holds the last picture, and much memory. */
  stop() {
    this.#worker.terminate();
  }

  /**
   * Python's `Picture` for each slice of the image. There are none if it is too large.
   * @param {ImageBitmap} image
   * @param {boolean} onPaper
   */
  async read(image, onPaper) {
    const { width, height } = image;
    const pictures = [];
    for (const [top, bottom] of await engine.call("screenshots.slices", { width, height }, { signal: this.#signal })) {
      /** @param {string} language */
      const readIn = async (language) => {
        const { pixels, ...found } = await this.#ask(language, await createImageBitmap(image, 0, top, width, bottom - top));
        return engine.call("screenshots.measure", { ...found, on_paper: onPaper, language }, { files: [pixels], signal: this.#signal });
      };
      let answer = await readIn(this.#language);
      const { language } = answer;
      if (language !== this.#language) {
        try {
          answer = await readIn(language);
          this.#language = language;
          keepOffline([`ocr/${language}.`]);
        } catch (error) {
          // With no connection, words without their accents are better than none.
          if (/** @type {EngineError} */ (error).id !== NOT_LOADED.id) throw error;
        }
      }
      pictures.push(answer.picture);
    }
    return pictures;
  }

  /** @type {(language: string, picture?: ImageBitmap) => Promise<any>} */
  #ask = (language, picture) => {
    let timer = 0;
    return new Promise((resolve, reject) => {
      /** @param {{id: string, message: string}} why */
      const fail = (why) => reject(new EngineError(why));
      this.#signal.throwIfAborted();
      this.#signal.onabort = reject;
      timer = setTimeout(fail, SILENCE_MS, STOPPED);
      this.#worker.onerror = () => fail(picture ? STOPPED : NOT_LOADED);
      this.#worker.onmessage = ({ data }) => (data.failed ? fail(data.failed === NOT_LOADED.id ? NOT_LOADED : STOPPED) : resolve(data));
      this.#worker.postMessage({ language, picture }, picture ? [picture] : []);
    }).finally(() => clearTimeout(timer));
  };
}
