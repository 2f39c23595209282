// Recognises the words of any screenshots and scans among the chosen files, on this device.
import { engine, EngineError } from "../engine/client.js";
import { showProgress } from "../input/status.js";
import { t } from "../wording.js";
import { offerMore } from "./adding.js";
import { Recogniser } from "./recogniser.js";
import { pagesOf } from "./scans.js";

/** @typedef {{kind: "picture" | "heic" | "scan", pictures: unknown[], fault?: "damaged" | "too-large"}} Recognised */

/** @type {WeakMap<File, Recognised>} So that adding a picture, or going on after a cancel, repeats no work. */
const done = new WeakMap();

/**
 * What `reading.read` takes as `recognised`.
 * @param {import("../input/reading.js").Input} input
 * @param {AbortSignal} signal
 */
export async function recognise({ files = [], password }, signal) {
  /** @type {[string, Recognised["kind"]][]} */
  const kinds = Object.entries(await engine.call("screenshots.kinds", { password }, { files, signal }));
  /** @type {Recogniser | undefined} */
  let recogniser;
  const started = async () => {
    if (recogniser) return recogniser;
    showProgress(t("Getting the reader for pictures ready…"));
    await (recogniser = new Recogniser(signal)).start();
    return recogniser;
  };
  try {
    for (const [place, [index, kind]] of kinds.entries()) {
      const file = files[Number(index)];
      if (done.has(file)) continue;
      /** @type {Recognised} */
      const found = { kind, pictures: [] };
      for await (const { image, number, count } of imagesIn(file, found, password)) {
        const reader = await started();
        signal.throwIfAborted();
        const label = kind === "scan" ? t("Recognising page {number} of {total}…", { number, total: count }) : t("Recognising picture {number} of {total}…", { number: place + 1, total: kinds.length });
        showProgress(label, (place + (number - 1) / count) / kinds.length);
        const pictures = await reader.read(image, kind === "scan").finally(() => image.close());
        if (!pictures.length) found.fault = "too-large";
        found.pictures.push(...pictures);
      }
      done.set(file, found);
    }
    signal.throwIfAborted();
  } catch (error) {
    throw signal.aborted ? new EngineError({ id: "cancelled", message: t("Cancelled.") }) : error;
  } finally {
    recogniser?.stop();
  }
  offerMore(files.filter((file) => done.get(file)?.kind !== "scan" && done.get(file)?.pictures.length));
  return Object.fromEntries(kinds.map(([index]) => [index, done.get(files[Number(index)])]));
}

/**
 * A picture, or each page of a scan. A file that will not open is marked in `found`, and Python words that.
 * @param {File} file
 * @param {Recognised} found
 * @param {string} [password]
 */
async function* imagesIn(file, found, password) {
  try {
    if (found.kind === "scan") yield* pagesOf(file, password);
    else yield { image: await createImageBitmap(file), number: 1, count: 1 };
  } catch (error) {
    if (error instanceof EngineError) throw error;
    found.fault = "damaged";
  }
}
