// Keeps one whole release of the site for use offline. The build writes it to the site's root as sw.js.
// Only files on the release's list are ever stored, each checked against its hash, so the cache cannot
// hold a person's text or a mix of two releases.

/** @typedef {Record<string, string>} Hashes */
/** @type {{id: string, files: Hashes, optional: Hashes, languages: Record<string, Hashes>}} */
const RELEASE = JSON.parse("__RELEASE__");

/** @type {any} The DOM's types, which the rest of the site uses, do not describe a service worker. */
const worker = self;
const ROOT = worker.registration.scope;
// Two copies of the site may share an origin.
const PREFIX = `secondlook ${new URL(ROOT).pathname} `;
const CACHE = PREFIX + RELEASE.id;
// A language other than English is stored only once it has been visited.
/** @type {Hashes} */
const TRANSLATED = Object.assign({}, ...Object.values(RELEASE.languages));
const HASHES = { ...RELEASE.files, ...RELEASE.optional, ...TRANSLATED };

/** @param {string} name */
async function download(name) {
  const response = await fetch(ROOT + name, { integrity: HASHES[name], cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  // Some hosts redirect page.html to page, and a redirected response may not answer a navigation.
  return response.redirected ? new Response(response.body, { headers: response.headers }) : response;
}

/** @param {Record<string, string>} files Those that are not stored yet are downloaded. */
async function fill(files) {
  const cache = await caches.open(CACHE);
  const stored = new Set((await cache.keys()).map((request) => request.url));
  const missing = Object.keys(files).filter((name) => !stored.has(ROOT + name));
  const lanes = Array.from({ length: 4 }, async () => {
    for (let name = missing.pop(); name; name = missing.pop()) await cache.put(ROOT + name, await download(name));
  });
  await Promise.all(lanes);
}

async function install() {
  try {
    await fill(RELEASE.files);
    // Those of the last release stay offline.
    for (const [code, files] of Object.entries(RELEASE.languages)) if (await caches.match(`${ROOT}${code}/index.html`)) await fill(files);
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
  await keepUnchanged().catch(() => {});
}

/** The large files that the last release had stored stay offline too, if they are the same. None is downloaded unasked. */
async function keepUnchanged() {
  const cache = await caches.open(CACHE);
  for (const [name, hash] of Object.entries(RELEASE.optional)) {
    const stored = await caches.match(ROOT + name);
    if (!stored) continue;
    const digest = await crypto.subtle.digest("SHA-256", await stored.clone().arrayBuffer());
    if (hash === `sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}`) await cache.put(ROOT + name, stored);
  }
}

async function dropOtherReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

/** @param {string} name */
async function answer(name) {
  const cache = await caches.open(CACHE);
  const stored = await cache.match(ROOT + name, { ignoreVary: true });
  if (stored) return stored;
  const response = await download(name);
  // Half a language would open offline and then not work. Its catalogue alone serves a printed report.
  if (name in TRANSLATED && !name.endsWith(".json")) return response;
  // A full cache is no reason to withhold a file that has arrived.
  await cache.put(ROOT + name, response.clone()).catch(() => {});
  return response;
}

/** Offline, a page of a language that was never visited gives way to the English one. @param {string} name */
async function answerOrEnglish(name) {
  try {
    return await answer(name);
  } catch (error) {
    if (!(name in TRANSLATED && name.endsWith(".html"))) throw error;
    return Response.redirect(`${ROOT}${name.split("/").pop()}?en`);
  }
}

/** @param {Request} request */
function listedName(request) {
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname;
  if (request.method !== "GET" || !address.startsWith(ROOT)) return undefined;
  const name = address.slice(ROOT.length);
  return [name, `${name}.html`, `${name}index.html`].find((candidate) => Object.hasOwn(HASHES, candidate));
}

/**
 * Serve a page of this release from now on, once all of the release is stored.
 * @param {{release: string, optional: string[], language: string}} request
 */
async function serve({ release, optional, language }) {
  if (release !== RELEASE.id) return "updated";
  const wanted = Object.entries(RELEASE.optional).filter(([name]) => optional.some((start) => name.startsWith(start)));
  await fill({ ...RELEASE.files, ...RELEASE.languages[language], ...Object.fromEntries(wanted) });
  await worker.clients.claim();
  return "ready";
}

// There is no skipWaiting: a browser may put that off until the person is in the middle of a read.
// So a new release starts only once every page of the last one has closed.
worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOtherReleases());
worker.onfetch = (/** @type {any} */ event) => {
  const name = listedName(event.request);
  if (name) event.respondWith(answerOrEnglish(name));
};
worker.onmessage = (/** @type {any} */ event) => {
  const done = serve(event.data).catch(() => "failed");
  event.waitUntil(done.then((outcome) => event.ports[0].postMessage(outcome)));
};
