// History entries for the tabs, and a question before work is left behind. iOS has no `beforeunload`.
import { t } from "../wording.js";
import { isKeeping } from "./kept.js";
import { hasUnsavedWork, screen } from "./screen.js";

// Long enough for the browser to begin leaving.
const LEAVING_MS = 1500;

let agreedAt = -Infinity;
let begun = false;

const atRisk = () => hasUnsavedWork() && !isKeeping() && performance.now() - agreedAt > LEAVING_MS;
export const letLeave = () => void (agreedAt = performance.now());

function mayLeave() {
  if (atRisk() && !confirm(t("Your work is not saved, and will be gone. Leave this page?"))) return false;
  letLeave();
  return true;
}

/** An entry holds only the tab's name and how far it was scrolled, since browsers store their history. */
export function enter(/** @type {import("./screen.js").Tab} */ tab) {
  // The entry before the first tab is what lets Back ask.
  if (!begun) history.replaceState({ start: true }, "");
  else if (history.state?.tab === tab) return;
  else if (history.state?.tab) history.replaceState({ ...history.state, scrolled: scrollY }, "");
  begun = true;
  history.pushState({ tab }, "");
  history.scrollRestoration = "manual";
}

addEventListener("popstate", async ({ state }) => {
  if (!begun) return;
  if (state?.tab) {
    if (!screen.state.overview) return;
    if (state.tab !== screen.state.tab) await screen.open(state.tab);
    if (state.scrolled !== undefined) scrollTo(0, state.scrolled);
  } else if (!state?.start) history.replaceState({ tab: screen.state.tab }, "");
  else if (mayLeave()) history.back();
  else enter(screen.state.tab);
});

addEventListener("beforeunload", (event) => atRisk() && event.preventDefault());

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[href]");
  if (!(link instanceof HTMLAnchorElement) || link.target || link.download || event.ctrlKey || event.metaKey || event.shiftKey) return;
  // A call or a text leaves the page open, and nothing may stand in its way.
  if (!link.protocol.startsWith("http")) return letLeave();
  if (!link.getAttribute("href")?.startsWith("#") && !mayLeave()) event.preventDefault();
});
