// Draws the pages of a scanned PDF, with PDF.js.
import { el } from "../dom.js";
import { EngineError } from "../engine/client.js";
import { keepOffline } from "../offline/index.js";
import { NOT_LOADED } from "./recogniser.js";

const FILES = new URL("../../ocr/pdf/", import.meta.url);
const PAGE_WIDTH = 1900;
const MOST_PIXELS = 16_000_000;

/**
 * @param {File} file
 * @param {string} [password]
 * @returns {AsyncGenerator<{image: ImageBitmap, number: number, count: number}>}
 */
export async function* pagesOf(file, password) {
  const worker = new URL("pdf.worker.min.mjs", FILES).href;
  // Fetched here first, because PDF.js's own failure to get it would look like a damaged file.
  const [library] = await Promise.all([import(new URL("pdf.min.mjs", FILES).href), fetch(worker).then((response) => response.blob())]).catch(() => {
    throw new EngineError(NOT_LOADED);
  });
  keepOffline(["ocr/pdf/"]);
  library.GlobalWorkerOptions.workerSrc = worker;
  // At verbosity 0 it prints no warning, which could quote the document.
  const task = library.getDocument({ data: await file.arrayBuffer(), password, wasmUrl: FILES.href, verbosity: 0 });
  try {
    const pdf = await task.promise;
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const size = page.getViewport({ scale: 1 });
      const viewport = page.getViewport({ scale: Math.min(PAGE_WIDTH / size.width, Math.sqrt(MOST_PIXELS / (size.width * size.height))) });
      const canvas = el("canvas", { width: Math.ceil(viewport.width), height: Math.ceil(viewport.height) });
      // Drawing for display would wait while the tab is hidden.
      await page.render({ canvas, viewport, intent: "print" }).promise;
      page.cleanup();
      yield { image: await createImageBitmap(canvas), number, count: pdf.numPages };
      // Safari frees a canvas only once it is emptied.
      canvas.width = 0;
    }
  } finally {
    await task.destroy();
  }
}
