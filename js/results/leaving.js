// History entries for the tabs, so that Back can ask before work is left behind.
import { askBeforeLeaving } from "../leaving.js";
import { isKeeping } from "./kept.js";
import { hasUnsavedWork, screen } from "./screen.js";

let begun = false;

const mayLeave = askBeforeLeaving(() => hasUnsavedWork() && !isKeeping());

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
