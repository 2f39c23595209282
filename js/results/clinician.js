// The clinician's page in the Report tab: any item can be left out, and all of it copied as plain text.
import { download, el } from "../dom.js";
import { engine } from "../engine/client.js";
import { t } from "../wording.js";
import { action, build } from "./parts.js";
import { replace } from "./screen.js";
import { ignoreSecondTap } from "./taps.js";

/** @typedef {[item: string, place: import("./types.js").Place | null]} Key */
/** @typedef {{page: import("./types.js").Markup, text: string, leftOut: [Key, string][]}} Preview */

/** @type {import("./report.js").Form<Preview>} */
export function forAClinician(paper, redraw, ready) {
  const leftOutList = el("div", { tabindex: -1 });
  const status = el("span", { class: "muted", role: "status" });
  let plain = "";

  /** @type {(key: Key, leftOut: boolean) => unknown} */
  function leaveOut([item, place], leftOut) {
    ignoreSecondTap();
    return redraw(engine.call("clinician.leave_out", { item, place, left_out: leftOut }));
  }

  /** @param {Preview} preview */
  function draw({ page, text, leftOut }) {
    [plain, status.textContent] = [text, ""];
    const sheet = build(page);
    for (const part of sheet.querySelectorAll("[data-item]")) {
      const key = part.getAttribute("data-item") ?? "";
      const button = action(t("Leave out"), `leave ${key}`, () => leaveOut(JSON.parse(key), true), "link leave-out");
      button.setAttribute("aria-label", t("Leave out: {item}", { item: part.textContent ?? "" }));
      part.append(button);
    }
    replace(paper, [sheet]);
    const rows = leftOut.map(([key, label]) => el("li", {}, el("bdi", {}, label), action(t("Put it back"), `put back ${key}`, () => leaveOut(key, false))));
    replace(leftOutList, rows.length ? [el("h3", {}, t("Left out")), el("ul", { class: "plain firsts" }, rows)] : []);
  }

  const save = () => download("second-look-summary.txt", plain, "text/plain;charset=utf-8");
  async function copy() {
    try {
      await navigator.clipboard.writeText(plain);
      status.textContent = t("Copied. Paste it into any message.");
    } catch {
      status.textContent = t("This browser would not copy it. Download it instead.");
    }
  }
  return {
    method: "clinician.preview",
    draw,
    choices: [leftOutList],
    actions: [
      action(t("Copy as text"), "copy", () => ready().then(copy), "button"),
      action(t("Download as text"), "text", () => ready().then(save), "button"),
      status,
    ],
  };
}
