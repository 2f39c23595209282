// A question before work is left behind. iOS has no `beforeunload`, so links ask too.
import { t } from "./wording.js";

// Long enough for the browser to begin leaving.
const LEAVING_MS = 1500;

let agreedAt = -Infinity;
export const letLeave = () => void (agreedAt = performance.now());

/**
 * @param {() => boolean} hasUnsaved
 * @returns {() => boolean} Asks, if it must, whether the page may be left.
 */
export function askBeforeLeaving(hasUnsaved) {
  const atRisk = () => hasUnsaved() && performance.now() - agreedAt > LEAVING_MS;
  function mayLeave() {
    if (atRisk() && !confirm(t("Your work is not saved, and will be gone. Leave this page?"))) return false;
    letLeave();
    return true;
  }
  addEventListener("beforeunload", (event) => atRisk() && event.preventDefault());
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href]");
    if (!(link instanceof HTMLAnchorElement) || link.target || link.download || event.ctrlKey || event.metaKey || event.shiftKey) return;
    // A call or a text leaves the page open, and nothing may stand in its way.
    if (!link.protocol.startsWith("http")) return letLeave();
    if (!link.getAttribute("href")?.startsWith("#") && !mayLeave()) event.preventDefault();
  });
  return mayLeave;
}
