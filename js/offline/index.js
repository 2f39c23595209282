// Sets up the service worker, and says when the site will work with the network off.
import { el, pause } from "../dom.js";
import { engine } from "../engine/client.js";
import { LANGUAGE, t } from "../wording.js";
import { prepareQuickStart } from "./quick-start.js";

const ROOT = new URL("../../", import.meta.url);
const MESSAGES = {
  saving: t("Saving the site for use offline…"),
  ready: t("Ready to work offline: to check, turn on flight mode, then paste."),
  updated: t("A new version is ready. It starts after you close every Second Look tab."),
  failed: t("The site could not be saved for offline use: storage may be full, or a download broke. It works online."),
  unsupported: t("This browser cannot save the site for offline use. It works online."),
};

/** @typedef {keyof typeof MESSAGES} State */

/** @type {Set<string>} */
const inUse = new Set();

/** @param {HTMLElement} status */
export async function mountOffline(status) {
  /** @param {State} state */
  function show(state) {
    status.dataset.offline = state;
    const retry = el("button", { type: "button", class: "link", onclick: save }, t("Save it again"));
    status.replaceChildren(MESSAGES[state], ...(state === "failed" ? [" ", retry] : []));
  }
  async function save() {
    show("saving");
    show(await store().catch(() => /** @type {State} */ ("failed")));
  }

  if (!navigator.serviceWorker) return show("unsupported");
  // The reader's own download, and a read that is waiting for it, go first.
  await new Promise((resolve) => engine.watch(({ state }) => state !== "loading" && resolve(state)));
  await pause(1000);
  await save();
}

/** @returns {Promise<State>} */
async function store() {
  const known = await navigator.serviceWorker.getRegistration(ROOT.href);
  const isOurs = known?.active && known.scope === ROOT.href;
  const registration = isOurs ? known : await navigator.serviceWorker.register(new URL("sw.js", ROOT));
  if (isOurs && known.waiting) return "updated";
  // Offline, the check for a new release fails, and the stored one goes on.
  if (isOurs) known.update().catch(() => {});
  // In WebKit a worker's own state can stay "installing" for good, with no event, so the registration is asked.
  while (!registration.active && (registration.installing || registration.waiting)) await pause(100);
  const worker = registration.active;
  if (!worker) return "failed";
  const state = await ask(worker);
  if (state !== "ready") return state;
  await prepareQuickStart();
  return ask(worker, [...inUse]);
}

/** @param {string[]} optional Files in use, which may have loaded before the service worker was there. */
export function keepOffline(optional) {
  for (const start of optional) inUse.add(start);
  navigator.serviceWorker?.ready.then(({ active }) => active && ask(active, optional));
}

/**
 * Have the service worker store this page's release.
 * @param {ServiceWorker} worker
 * @param {string[]} optional How the names begin of the optional files to store too.
 * @returns {Promise<State>}
 */
function ask(worker, optional = []) {
  const release = document.querySelector("meta[name=release]")?.getAttribute("content");
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ release, optional, language: LANGUAGE }, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}
