// Undo and redo, within reach on every tab.
import { el } from "../dom.js";
import { t } from "../wording.js";
import { action } from "./parts.js";
import { change, replace, screen } from "./screen.js";

export const undoBar = el("div", { id: "undo", hidden: true });

/** @param {"undo" | "redo"} way */
function step(way) {
  const command = screen.work?.[way];
  if (!command) return undefined;
  const said = way === "undo" ? t("Undone.") : t("Redone.");
  return command.corrects ? screen.correct(`choices.${way}`, {}, said) : change(`choices.${way}`, {}, said);
}

export function drawUndo() {
  const { undo, undoLabel = "", redo } = screen.work ?? {};
  // Drawn again, a button would lose a press that began on it.
  const shown = JSON.stringify([undoLabel, Boolean(redo)]);
  if (undoBar.dataset.shown === shown) return;
  undoBar.dataset.shown = shown;
  undoBar.hidden = !undo && !redo;
  replace(undoBar, [undo && action(undoLabel, "undo", () => step("undo")), redo && action(t("Redo"), "redo", () => step("redo"))]);
}

document.addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.matches("textarea, input:not([type=checkbox], [type=range])");
  if (typing || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
  if (undoBar.isConnected && !document.querySelector("dialog[open]")) step(event.shiftKey ? "redo" : "undo");
});
