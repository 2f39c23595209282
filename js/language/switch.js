// Changes the language, by going to the same page in that language's folder.
import { folderOf, LANGUAGE, t } from "../wording.js";
import { rememberLanguage } from "./choice.js";

export const QUESTION = t("Changing the language starts this page afresh. Whatever you have entered and not saved will be gone. Change it?");

const ROOT = new URL("../../", import.meta.url);

function holdsWork() {
  /** @type {NodeListOf<HTMLInputElement>} */
  const boxes = document.querySelectorAll("textarea, input:is([type=text], :not([type]))");
  const hasResults = document.getElementById("results")?.hidden === false;
  return hasResults || /working|done/.test(document.body.dataset.state ?? "") || [...boxes].some((box) => box.value.trim());
}

/** @param {HTMLSelectElement} select */
export async function switchTo(select) {
  const code = select.value;
  if (code === LANGUAGE) return;
  // This also shows that the language can be had. The query is there because a browser remembers a failed import.
  const theirs = await import(`${ROOT}${code === "en" ? "js" : `js-${code}`}/language/switch.js?${Date.now()}`).catch(() => {});
  if (select.value !== code) return;
  const asks = holdsWork();
  if (!theirs) alert(t("That language did not load. It needs a connection the first time."));
  // In both languages, since the person may read only one.
  if (!theirs || (asks && !confirm(`${theirs.QUESTION}\n\n${QUESTION}`))) return void (select.value = LANGUAGE);
  // One question is enough.
  if (asks) addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), true);
  const query = !rememberLanguage(code) && code === "en" ? "?en" : "";
  location.replace(`${ROOT}${folderOf(code)}${location.pathname.split("/").pop()}${query}`);
}
