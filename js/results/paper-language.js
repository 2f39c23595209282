// The language of what is printed, which is chosen apart from the page's and the chat's.
import { el } from "../dom.js";
import { engine, EngineError } from "../engine/client.js";
import { t } from "../wording.js";
import { field } from "./parts.js";

/** @param {string} code */
async function catalogueOf(code) {
  if (code === "en") return "";
  const response = await fetch(new URL(`../../data/${code}/messages.json`, import.meta.url)).catch(() => {});
  if (response?.ok) return response.text();
  throw new EngineError({ id: "load-failed", message: t("That language did not load. It needs a connection the first time.") });
}

/**
 * @param {string} current
 * @param {(edit: Promise<unknown>) => unknown} redraw
 */
export function paperLanguage(current, redraw) {
  const offered = [...document.querySelectorAll("#language option")].map((option) => option.cloneNode(true));
  const select = el("select", { "data-key": "paper-language" }, offered);
  select.value = current;
  select.onchange = () => redraw(choose(select.value));

  /** @param {string} code */
  async function choose(code) {
    try {
      const messages = await catalogueOf(code);
      // A later choice may have arrived first.
      if (select.value !== code) return;
      await engine.call("paper.set_language", { messages });
      current = code;
    } catch (error) {
      select.value = current;
      throw error;
    }
  }
  return offered.length > 1 && field(t("Language of the report (quotes stay as they are)"), select);
}
