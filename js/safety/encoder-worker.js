// Runs the sentence encoder off the main thread. Token ids come in and mean vectors go out.

const folder = new URL("../../second-pass/", import.meta.url).href;

async function start() {
  const ort = await import(`${folder}ort.wasm.min.mjs`);
  ort.env.wasm.numThreads = 1;
  ort.env.wasm.wasmPaths = folder;
  return { ort, session: await ort.InferenceSession.create(`${folder}model_quantized.onnx`) };
}

const started = start();
started.catch(() => postMessage(null));

/**
 * One input at a time: the model scales by its whole batch, so neighbours would change each other's result.
 * @param {number[]} ids
 */
async function encode(ids) {
  const { ort, session } = await started;
  const row = (/** @type {number[]} */ values) => new ort.Tensor("int64", values.map(BigInt), [1, ids.length]);
  const { last_hidden_state: tokens } = await session.run({
    input_ids: row(ids),
    attention_mask: row(ids.map(() => 1)),
    token_type_ids: row(ids.map(() => 0)),
  });
  const mean = new Array(tokens.dims[2]).fill(0);
  for (let at = 0; at < tokens.data.length; at++) mean[at % mean.length] += tokens.data[at] / ids.length;
  return mean;
}

onmessage = async ({ data: batch }) => {
  try {
    const vectors = [];
    for (const ids of batch) vectors.push(await encode(ids));
    postMessage(vectors);
  } catch {
    postMessage(null);
  }
};
