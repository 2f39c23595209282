// Saving the work to a file, and leaving nothing behind.
import { download, el } from "../dom.js";
import { engine } from "../engine/client.js";
import { letLeave } from "../leaving.js";
import { transcript } from "../input/box.js";
import { announce } from "../input/status.js";
import { forgetLanguage } from "../language/choice.js";
import * as review from "../review/kept.js";
import { forgetCountry } from "../safety/country.js";
import { t } from "../wording.js";
import * as kept from "./kept.js";
import { action, checkbox } from "./parts.js";
import { fetchWork, guarded, hasUnsavedWork } from "./screen.js";

const UNSAVED = t("Your work is not saved, and will be gone.");
const ON_DEVICE = t("This also erases the work kept on this device.");
const REVIEW = t("This also erases the coding work kept on this device by the researchers’ page. Close that page if it is open.");

const onDevice = checkbox(t("Keep my work on this device"), "keep", false, (on) => (on ? kept.start() : kept.erase()).then(showKeeping));
const showKeeping = () => Object.assign(onDevice.querySelector("input") ?? {}, { checked: kept.isKeeping() });
document.addEventListener("keeping-failed", showKeeping);

export function keeping() {
  showKeeping();
  return el(
    "section",
    { id: "keeping" },
    el("h2", {}, t("Keep it, or leave")),
    el("p", { class: "muted" }, t("A saved file holds the chats and your notes, so keep it private. Open it with Choose files to carry on, and a later export after it to add what is new.")),
    el(
      "div",
      { class: "actions" },
      action(t("Save my work"), "save", () => guarded(save), "button"),
      action(t("Clear everything"), "clear", clearEverything, "button"),
    ),
    onDevice,
    el("p", { class: "muted" }, t("A phone can close this page without asking. Kept work includes the chats, and anyone who uses this browser can open it.")),
  );
}

async function save() {
  const file = await engine.call("keeping.save");
  // First, so that the download itself is not taken for leaving unsaved work.
  await fetchWork();
  download("second-look-work.json", file, "application/json");
  announce(t("Saved to a file."));
}

export async function clearEverything() {
  // Where storage is switched off, nothing can have been kept.
  const coding = await review.load().catch(() => undefined);
  const warnings = [hasUnsavedWork() && UNSAVED, (await kept.exists()) && ON_DEVICE, coding && REVIEW].filter(Boolean);
  if (warnings.length && !confirm([...warnings, t("Clear everything?")].join(" "))) return;
  if (coding) await review.erase();
  if (await kept.exists()) await kept.erase();
  letLeave();
  engine.stop();
  forgetCountry();
  forgetLanguage();
  transcript.value = "";
  document.querySelector("main")?.replaceChildren();
  // Only a new page forgets it all, down to the text box's undo history.
  history.scrollRestoration = "manual";
  history.replaceState(null, "", "#cleared");
  location.reload();
}
