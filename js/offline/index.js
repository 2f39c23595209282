// Sets up the service worker, and says when the site will work with the network off.
import { el } from "../dom.js";
import { engine } from "../engine/client.js";

const ROOT = new URL("../../", import.meta.url);
const MESSAGES = {
  saving: "Saving the site on this device, so that it works offline…",
  ready: "Ready to work offline. To check that your text stays here, turn on flight mode, then paste.",
  failed: "The site could not be saved for offline use: storage may be full, or a download broke. It still works online.",
  unsupported: "This browser cannot save the site for offline use. It still works online.",
};

/** @param {HTMLElement} status */
export async function mountOffline(status) {
  /** @param {keyof typeof MESSAGES} state */
  function show(state) {
    status.dataset.offline = state;
    const retry = el("button", { type: "button", class: "button", onclick: save }, "Try again");
    status.replaceChildren(MESSAGES[state], ...(state === "failed" ? [" ", retry] : []));
  }
  async function save() {
    show("saving");
    show((await store().catch(() => false)) ? "ready" : "failed");
  }

  if (!navigator.serviceWorker) return show("unsupported");
  await takeNewRelease().catch(() => {});
  // The reader's own download goes first.
  await new Promise((resolve) => engine.watch(({ state }) => state !== "loading" && resolve(state)));
  await save();
}

/** A release that is waiting takes over only as a page opens, while there is nothing to lose. */
async function takeNewRelease() {
  const waiting = (await navigator.serviceWorker.getRegistration(ROOT.href))?.waiting;
  const typed = () => [...document.querySelectorAll("textarea")].some((box) => box.value);
  if (!waiting || !navigator.serviceWorker.controller || typed()) return;
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload(), { once: true });
  // Nothing can be entered in the moment before the reload.
  document.body.inert = true;
  document.body.inert = await ask(waiting, "replace");
  setTimeout(() => (document.body.inert = false), 3000);
}

async function store() {
  const known = await navigator.serviceWorker.getRegistration(ROOT.href);
  const isOurs = known?.active && known.scope === ROOT.href;
  const registration = isOurs ? known : await navigator.serviceWorker.register(new URL("sw.js", ROOT));
  // Offline, the check for a new release fails, and the stored one goes on.
  if (isOurs) known.update().catch(() => {});
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  if (!worker) return false;
  while (worker.state !== "activated" && worker.state !== "redundant") {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return worker.state === "activated" && ask(worker, "serve");
}

/**
 * @param {ServiceWorker} worker
 * @param {"serve" | "replace"} question
 * @returns {Promise<boolean>}
 */
function ask(worker, question) {
  const release = document.querySelector("meta[name=release]")?.getAttribute("content");
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ ask: question, release }, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    if (question === "replace") setTimeout(resolve, 1000, false);
  });
}
