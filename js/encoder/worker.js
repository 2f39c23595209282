// Runs the encoder off the main thread, as backends/onnx.py does on the command line. Windows come in, scores go out.

const FOLDER = new URL("../../encoder/", import.meta.url).href;
const [START, END, MOST_TOKENS] = [0, 2, 512];

/** @param {string} name */
async function download(name) {
  const response = await fetch(FOLDER + name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.arrayBuffer();
}

async function start() {
  const [ort, { Tokenizer }, vocabulary, ...parts] = await Promise.all([
    import(`${FOLDER}ort.wasm.min.mjs`),
    import(`${FOLDER}tokenizers.min.mjs`),
    ...["tokenizer.json", "lower.onnx", "upper.onnx"].map(download),
  ]);
  ort.env.wasm.numThreads = 1;
  ort.env.wasm.wasmPaths = FOLDER;
  const lower = await ort.InferenceSession.create(parts[0]);
  const upper = await ort.InferenceSession.create(parts[1]);
  return { ort, lower, upper, tokenizer: new Tokenizer(JSON.parse(new TextDecoder().decode(vocabulary)), {}) };
}

const started = start();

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
  const { ort, lower, upper, tokenizer } = await started;
  const rows = tokenRows(texts.map((text) => tokenizer.encode(text).ids));
  const tensor = (/** @type {number[]} */ values) => new ort.Tensor("int32", values, [values.length]);
  const pieces = tensor(rows.flatMap((row, number) => row.map(() => number)));
  const { hidden, go_on } = await lower.run({ ids: tensor(rows.flat()), pieces, is_person: tensor([Number(role === "user")]) });
  if (!go_on.data[0]) return [];
  const { scores } = await upper.run({ hidden, pieces });
  const [sentences, heads] = scores.dims;
  return Array.from({ length: sentences }, (_, at) => [...scores.data.subarray(at * heads, (at + 1) * heads)]);
}

onmessage = async ({ data: batch }) => {
  try {
    await started;
    const scores = [];
    for (const window of batch) scores.push(await score(window));
    postMessage(scores);
  } catch {
    postMessage(null);
  }
};
