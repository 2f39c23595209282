// Saving the work to a file, and leaving nothing behind.
import { download, el } from "../dom.js";
import { engine } from "../engine/client.js";
import { transcript } from "../input/box.js";
import { announce } from "../input/status.js";
import { action } from "./parts.js";
import { guarded, screen } from "./screen.js";

export function keeping() {
  return el(
    "section",
    { id: "keeping" },
    el("h2", {}, "Keep it, or leave"),
    el("p", { class: "muted" }, "Nothing is stored unless you save it. A saved file holds all that was read, with your notes, so keep it private. Choose it here to carry on."),
    el(
      "div",
      { class: "actions" },
      action("Save my work", "save", () => guarded(save), "button"),
      action("Clear everything", "clear", clearEverything, "button"),
    ),
  );
}

async function save() {
  download("second-look-work.json", await engine.call("work.save"), "application/json");
  screen.state.unsaved = false;
  announce("Saved to a file.");
}

function clearEverything() {
  screen.state.unsaved = false;
  engine.stop();
  transcript.value = "";
  document.querySelector("main")?.replaceChildren();
  // Only a new page forgets it all, down to the text box's undo history.
  history.scrollRestoration = "manual";
  history.replaceState(null, "", "#cleared");
  location.reload();
}
