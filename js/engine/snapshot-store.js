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
  return Boolean(await stored(manifest, "memory"));
}

/**
 * @param {Manifest} manifest
 * @returns {Promise<Snapshot>}
 */
export async function loadSnapshot(manifest) {
  const [memory, files] = await Promise.all([stored(manifest, "memory").then((found) => found && bytesOf(found)), loadFiles(manifest)]);
  if (!memory || !files) throw new Error("Part of the snapshot is missing.");
  return { memory, files };
}

/**
 * @param {Manifest} manifest
 * @returns {Promise<Snapshot["files"] | undefined>}
 */
export async function loadFiles(manifest) {
  const [index, files] = await Promise.all([stored(manifest, "index"), stored(manifest, "files")]);
  if (!index || !files) return undefined;
  /** @type {[[string, number][], Uint8Array<ArrayBuffer>]} */
  const [sizes, joined] = await Promise.all([index.json(), bytesOf(files)]);
  let at = 0;
  return new Map(sizes.map(([path, size]) => [path, joined.subarray(at, (at += size))]));
}

/** @param {Response} response */
async function bytesOf(response) {
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * @param {Manifest} manifest
 * @param {Snapshot["files"]} files
 */
export async function saveFiles(manifest, files) {
  await forgetSnapshot();
  const cache = await caches.open(CACHE);
  await cache.put(address(manifest, "files"), new Response(new Blob([...files.values()])));
  const sizes = [...files].map(([path, content]) => [path, content.length]);
  await cache.put(address(manifest, "index"), new Response(JSON.stringify(sizes)));
}

/**
 * @param {Manifest} manifest
 * @param {Snapshot["memory"]} memory
 */
export async function saveMemory(manifest, memory) {
  const cache = await caches.open(CACHE);
  await cache.put(address(manifest, "memory"), new Response(memory));
}

export async function forgetSnapshot() {
  await self.caches?.delete(CACHE).catch(() => {});
}
