// Finds the words in a picture with Tesseract. py/secondlook/backends/ocr.py does the same on the command line.
import { grey, inkOnly, TEXT_HEIGHT, textHeight } from "./ink.js";

const FILES = new URL("../../ocr/", import.meta.url);
// Phones refuse a canvas much larger than this.
const MOST_PIXELS = 8_000_000;
const NEURAL_ENGINE = 1;
const ONE_BLOCK = 6;

/** @type {any} */
let core;
/** @type {any} */
let api;
let loadedLanguage = "";

/** @param {string} name */
async function download(name) {
  const response = await fetch(new URL(name, FILES));
  if (!response.ok || !response.body) throw new Error("A download failed.");
  return response;
}

/** @param {string} language */
async function prepare(language) {
  if (language === loadedLanguage) return;
  const [packed] = await Promise.all([download(`${language}.model`), core ?? start()]);
  const model = await new Response(packed.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  core.FS.writeFile(`/${language}.traineddata`, new Uint8Array(model));
  if (api.Init("/", language, NEURAL_ENGINE)) throw new Error("Tesseract did not start.");
  api.SetPageSegMode(ONE_BLOCK);
  api.SetVariable("tessedit_do_invert", "0");
  loadedLanguage = language;
}

async function start() {
  const [script, binary] = await Promise.all([import(new URL("tesseract.mjs", FILES).href), download("tesseract.wasm")]);
  // What it prints may hold a person's words.
  const quiet = () => {};
  core = await script.default({ wasmBinary: await binary.arrayBuffer(), print: quiet, printErr: quiet });
  api = new core.TessBaseAPI();
}

/** @type {(picture: ImageBitmap, scale: number) => ImageData} */
function drawn(picture, scale) {
  const allowed = Math.min(scale, Math.sqrt(MOST_PIXELS / (picture.width * picture.height)));
  const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side * allowed));
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true }));
  pen.fillStyle = "white";
  pen.fillRect(0, 0, width, height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(picture, 0, 0, width, height);
  return pen.getImageData(0, 0, width, height);
}

/** @param {ImageBitmap} picture */
function recognise(picture) {
  const glance = drawn(picture, 1);
  const scale = Math.min(3, TEXT_HEIGHT / (textHeight(grey(glance)) ?? TEXT_HEIGHT));
  const image = drawn(picture, (scale * glance.width) / picture.width);
  const { width, height, data } = inkOnly(grey(image));
  const header = new TextEncoder().encode(`P5 ${width} ${height} 255\n`);
  const file = new Uint8Array(header.length + data.length);
  file.set(header);
  file.set(data, header.length);
  core.FS.writeFile("/input", file);
  if (api.SetImageFile()) throw new Error("Tesseract refused the picture.");
  return { words: wordsIn(api.GetTSVText(0)), width, height, pixels: new Blob([image.data]) };
}

/** As Python's `Word`: text, left, top, right, bottom, confidence. @param {string} table */
function wordsIn(table) {
  const rows = table.split("\n").map((row) => row.split("\t"));
  return rows
    .filter((cells) => cells[11]?.trim())
    .map((cells) => {
      const [left, top, width, height, confidence] = cells.slice(6, 11).map(Number);
      return [cells[11], left, top, left + width, top + height, confidence / 100];
    });
}

onmessage = async ({ data: { picture, language } }) => {
  let failed = "load-failed";
  try {
    await prepare(language);
    failed = "fault";
    postMessage(picture ? recognise(picture) : {});
  } catch {
    postMessage({ failed });
  } finally {
    picture?.close();
  }
};
