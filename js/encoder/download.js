// Fetches the network in parts. The browser keeps those that arrived, so a broken download goes on where it stopped.

export const FOLDER = new URL("../../encoder/", import.meta.url).href;

/** @typedef {Record<string, [address: string, bytes: number][]>} Parts Of each file, by its name. */

/**
 * Nothing if the site was built without the encoder. Some hosts answer a missing file with a page.
 * @param {AbortSignal} signal
 * @returns {Promise<Parts | undefined>}
 */
export async function listParts(signal) {
  const response = await fetch(`${FOLDER}parts.json`, { signal });
  if (response.status === 404) return undefined;
  if (!response.ok) throw new Error(`parts.json: ${response.status}`);
  const text = await response.text();
  return text.startsWith("{") ? JSON.parse(text) : undefined;
}

/** Whether the service worker holds all of it, so that nothing would be downloaded. */
export async function isStored() {
  /** @param {string} name */
  const stored = (name) => self.caches?.match(FOLDER + name).catch(() => undefined);
  /** @type {Parts | undefined} */
  const parts = await (await stored("parts.json"))?.json();
  return Boolean(parts && (await Promise.all(Object.values(parts).flat().map(([name]) => stored(name)))).every(Boolean));
}

/** @param {Parts[string]} parts */
export const sizeOf = (parts) => parts.reduce((sum, [, bytes]) => sum + bytes, 0);

/**
 * @param {Parts[string]} parts
 * @param {(bytes: number) => void} onBytes
 */
export async function download(parts, onBytes) {
  const whole = new Uint8Array(sizeOf(parts));
  let at = 0;
  for (const [address, bytes] of parts) {
    const end = at + bytes;
    const response = await fetch(FOLDER + address);
    if (!response.ok || !response.body) throw new Error(`${address}: ${response.status}`);
    const reader = response.body.getReader();
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      whole.set(piece.value, at);
      at += piece.value.length;
      onBytes(piece.value.length);
    }
    if (at !== end) throw new Error(`${address} is not whole.`);
  }
  return whole;
}
