// Runs the encoder off the main thread, as backends/onnx.py does on the command line. Windows come in, scores go out.

import { download, FOLDER } from "./download.js";

const [START, END, MOST_TOKENS] = [0, 2, 512];
// 512 MiB, in pages. onnxruntime asks for 4 GiB, which an iPhone can refuse.
const MOST_MEMORY = 8192;

WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
  construct: (Memory, [limits]) => new Memory({ ...limits, maximum: Math.min(limits.maximum ?? Infinity, MOST_MEMORY) }),
});

/** @type {(parts: import("./download.js").Parts, threads: number) => Promise<Record<string, any>>} */
async function load(parts, threads) {
  let [received, told] = [0, 0];
  /** @param {string} name */
  const file = (name) =>
    download(parts[name], (bytes) => {
      received += bytes;
      if (received >= (told + 1) * 1e6) postMessage((told = Math.floor(received / 1e6)));
    });
  const [ort, { Tokenizer }, vocabulary, runtime, ...halves] = await Promise.all([
    import(`${FOLDER}ort.wasm.min.mjs`),
    import(`${FOLDER}tokenizers.min.mjs`),
    ...["tokenizer.json", "ort-wasm-simd-threaded.wasm", "lower.onnx", "upper.onnx"].map(file),
  ]);
  Object.assign(ort.env.wasm, { numThreads: threads, wasmPaths: FOLDER, wasmBinary: runtime, initTimeout: threads > 1 ? 30_000 : 0 });
  const sessions = [];
  for (const half of halves) {
    sessions.push(await ort.InferenceSession.create(half));
    // Freed at once where the browser can, since loading is the page's peak of memory.
    for (const bytes of [half, runtime]) if (bytes.length) bytes.buffer.transfer?.(0);
  }
  ort.env.wasm.wasmBinary = undefined;
  const [lower, upper] = sessions;
  return { ort, lower, upper, tokenizer: new Tokenizer(JSON.parse(new TextDecoder().decode(vocabulary)), {}) };
}

/** @type {Record<string, any>} */
let loaded;

/**
 * The tokens of each piece, with the context between its two marks.
 * @param {number[][]} pieces
 */
function tokenRows(pieces) {
  const room = MOST_TOKENS - 2;
  const most = pieces.flat().length <= room ? room : Math.floor(room / pieces.length);
  const [context, ...sentences] = pieces.map((piece) => piece.slice(0, most));
  return [[START, ...context, END], ...sentences];
}

/** @param {[role: string, pieces: string[]]} window */
async function score([role, texts]) {
  const { ort, lower, upper, tokenizer } = loaded;
  const rows = tokenRows(texts.map((text) => tokenizer.encode(text).ids));
  const tensor = (/** @type {number[]} */ values) => new ort.Tensor("int32", values, [values.length]);
  const pieces = tensor(rows.flatMap((row, number) => row.map(() => number)));
  const { hidden, go_on } = await lower.run({ ids: tensor(rows.flat()), pieces, is_person: tensor([Number(role === "user")]) });
  if (!go_on.data[0]) return [];
  const { scores } = await upper.run({ hidden, pieces }, ["scores"]);
  const [sentences, heads] = scores.dims;
  return Array.from({ length: sentences }, (_, at) => [...scores.data.subarray(at * heads, (at + 1) * heads)]);
}

onmessage = async ({ data: { parts, threads, batch = [] } }) => {
  try {
    loaded ??= await load(parts, threads);
    const scores = [];
    for (const window of batch) scores.push(await score(window));
    postMessage(scores);
  } catch {
    postMessage(null);
  }
};
