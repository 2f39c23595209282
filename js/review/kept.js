// A coder's work, kept on the device if they opt in.
import { deviceStore } from "../device-store.js";

const store = deviceStore("secondlook-review");
export const { claim, put, erase, letGo } = store;

/** @returns {Promise<{inputs: import("./types.js").Inputs, log: string} | undefined>} */
export async function load() {
  const [inputs, log] = await store.get("inputs", "log");
  return inputs && { inputs, log };
}
