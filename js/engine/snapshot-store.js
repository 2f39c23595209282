// Keeps one snapshot in the browser's cache. The service worker drops it along with an old release.
import { ROOT, RUNTIME } from "./python.js";

/** @typedef {import("./downloads.js").Manifest} Manifest */
/** @typedef {import("./snapshot.js").Snapshot} Snapshot */

const CACHE = `secondlook ${ROOT.pathname} snapshot`;

/**
 * A snapshot fits only the runtime and the browser that made it.
 * @param {Manifest} manifest
 * @param {"memory" | "files" | "index"} part
 */
function address(manifest, part) {
  return new URL(`snapshot/${manifest.id}/${encodeURIComponent(navigator.userAgent)}/${part}`, RUNTIME);
}

/**
 * @param {Manifest} manifest
 * @param {"memory" | "files" | "index"} part
 */
function stored(manifest, part) {
  return caches.match(address(manifest, part), { cacheName: CACHE });
}

/** @param {Manifest} manifest */
export async function hasSnapshot(manifest) {
  return Boolean(await stored(manifest, "index"));
}

/**
 * @param {Manifest} manifest
 * @returns {Promise<Snapshot | undefined>}
 */
export async function loadSnapshot(manifest) {
  /** @type {[string, number][] | undefined} */
  const sizes = await (await stored(manifest, "index"))?.json();
  if (!sizes) return undefined;
  const [memory, joined] = await Promise.all([stored(manifest, "memory"), stored(manifest, "files")].map(bytesOf));
  let at = 0;
  return { memory, files: new Map(sizes.map(([path, size]) => [path, joined.subarray(at, (at += size))])) };
}

/** @param {Promise<Response | undefined>} pending */
async function bytesOf(pending) {
  const response = await pending;
  if (!response) throw new Error("Part of the snapshot is missing.");
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * @param {Manifest} manifest
 * @param {Snapshot} snapshot
 */
export async function saveSnapshot(manifest, { memory, files }) {
  await forgetSnapshot();
  const cache = await caches.open(CACHE);
  await cache.put(address(manifest, "memory"), new Response(memory));
  await cache.put(address(manifest, "files"), new Response(new Blob([...files.values()])));
  // Last, so that a snapshot with an index is whole.
  const sizes = [...files].map(([path, content]) => [path, content.length]);
  await cache.put(address(manifest, "index"), new Response(JSON.stringify(sizes)));
}

export async function forgetSnapshot() {
  await self.caches?.delete(CACHE).catch(() => {});
}
