// Work kept on this device, by choice: a phone can close a tab without a word.
import { deviceStore } from "../device-store.js";
import { byId, el } from "../dom.js";
import { engine } from "../engine/client.js";
import { read } from "../input/reading.js";
import { announce, linkButton, showNotice } from "../input/status.js";
import { t } from "../wording.js";
import { screen } from "./screen.js";

const store = deviceStore("secondlook-work");
const ELSEWHERE = t("Another tab is keeping work on this device. Close it first.");
const offered = el("div", { class: "banner", id: "kept" });

let keeping = false;
/** @type {{log: unknown[], draft: typeof screen.draft, edits?: typeof screen.edits} | undefined} What came with the kept file that is being opened. */
let opening;
// One after another, so that nothing is written after it was erased.
let writes = Promise.resolve();
let written = "";

export const isKeeping = () => keeping;
export const exists = () => store.exists().catch(() => false);

/** It is not opened unasked, since someone else may be looking. */
export function offer() {
  const actions = [linkButton(t("Open it"), open), linkButton(t("Erase it"), () => confirm(t("Erase the work kept on this device?")) && erase())];
  offered.replaceChildren(el("p", {}, t("Work is kept on this device.")), el("div", { class: "actions" }, actions));
  byId("start").before(offered);
}

async function open() {
  if (opening) return;
  if (!(await store.claim())) return showNotice("kept", ELSEWHERE);
  const [file, work] = await store.get("file", "work");
  if (!file) return erase();
  opening = work;
  await read({ files: [new File([file], "second-look-work.json")] });
  opening = undefined;
}

/**
 * Called as a new reading is shown. Another chat is never stored on the strength of an earlier choice,
 * so what was kept is erased. The person has agreed to that by now.
 * @param {boolean} continued Whether the work on the screen goes on.
 * @returns {Promise<typeof opening>} The work that belongs to it, if it is the kept one.
 */
export async function takeUp(continued) {
  if (opening) {
    keeping = true;
    offered.remove();
  } else if (keeping && !continued) await erase();
  return opening;
}

export async function start() {
  if ((await exists()) && !confirm(t("This replaces other work that is kept on this device. Go on?"))) return;
  if (!(await store.claim().catch(() => true))) return showNotice("kept", ELSEWHERE);
  keeping = true;
  offered.remove();
  await write({ report: true });
}

/** The report is large and seldom changes, so most writes are of the log alone. */
export function write({ report = false } = {}) {
  writes = writes.then(async () => {
    if (!keeping || engine.status.state !== "ready") return;
    try {
      const file = report && { file: await engine.call("keeping.save", { to_file: false }) };
      const work = { log: screen.work?.log ?? [], draft: screen.draft, edits: screen.edits };
      if (!file && written === JSON.stringify(work)) return;
      await store.put({ ...file, work });
      written = JSON.stringify(work);
      showNotice("kept");
    } catch {
      if (engine.status.state !== "ready") return;
      keeping = false;
      showNotice("kept", t("Your work could not be kept on this device. Its storage may be full or switched off. Save it to a file instead."));
      byId("notice").scrollIntoView({ block: "nearest" });
      document.dispatchEvent(new Event("keeping-failed"));
    }
  });
  return writes;
}

export async function erase() {
  keeping = false;
  offered.remove();
  await writes;
  await store.erase().then(() => announce(t("Erased from this device.")), () => {});
}
