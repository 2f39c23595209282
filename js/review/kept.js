// A coder's work, kept on the device if they opt in.
import { deviceStore } from "../device-store.js";

const store = deviceStore("secondlook-review");
export const { claim, exists, put, erase, onErased, letGo } = store;

/** @returns {Promise<{inputs: import("./types.js").Inputs, log: string} | undefined>} */
export async function load() {
  const [inputs, log] = await store.get("inputs", "log");
  if (inputs || !log) return inputs && { inputs, log };
  // An earlier release could leave a log by itself.
  const coder = JSON.parse(log).commands.at(-1)?.coder ?? "?";
  return { inputs: { files: [], params: { coder, blind: false, text: "", swap: false, codebook: {} } }, log };
}
