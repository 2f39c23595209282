// Saving the work to a file, and leaving nothing behind.
import { download, el } from "../dom.js";
import { engine } from "../engine/client.js";
import { transcript } from "../input/box.js";
import { announce } from "../input/status.js";
import * as review from "../review/kept.js";
import { forgetCountry } from "../safety/country.js";
import { t } from "../wording.js";
import { action } from "./parts.js";
import { guarded, screen } from "./screen.js";

const UNSAVED = t("Your notes are not saved, and will be gone.");
const KEPT = t("This also erases the coding work kept on this device by the researchers’ page. Close that page if it is open.");

export function keeping() {
  return el(
    "section",
    { id: "keeping" },
    el("h2", {}, t("Keep it, or leave")),
    el("p", { class: "muted" }, t("A saved file holds the chats and your notes, so keep it private. Open it with Choose files to carry on.")),
    el(
      "div",
      { class: "actions" },
      action(t("Save my work"), "save", () => guarded(save), "button"),
      action(t("Clear everything"), "clear", clearEverything, "button"),
    ),
  );
}

async function save() {
  download("second-look-work.json", await engine.call("keeping.save"), "application/json");
  screen.unsaved = false;
  announce(t("Saved to a file."));
}

export async function clearEverything() {
  // Where storage is switched off, nothing can have been kept.
  const kept = await review.load().catch(() => undefined);
  const warnings = [screen.unsaved && UNSAVED, kept && KEPT].filter(Boolean);
  if (warnings.length && !confirm([...warnings, t("Clear everything?")].join(" "))) return;
  if (kept) await review.erase();
  screen.unsaved = false;
  engine.stop();
  forgetCountry();
  transcript.value = "";
  document.querySelector("main")?.replaceChildren();
  // Only a new page forgets it all, down to the text box's undo history.
  history.scrollRestoration = "manual";
  history.replaceState(null, "", "#cleared");
  location.reload();
}
