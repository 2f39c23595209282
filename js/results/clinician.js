// The clinician's page in the Report tab: any item can be left out, and all of it copied as plain text.
import { download, el } from "../dom.js";
import { engine } from "../engine/client.js";
import { t, tn } from "../wording.js";
import { action, build } from "./parts.js";
import { lookAtAll } from "./read.js";
import { replace } from "./screen.js";
import { ignoreSecondTap } from "./taps.js";

/** @typedef {[item: string, place: import("./types.js").Place | null]} Key */
/** @typedef {{page: import("./types.js").Markup, text: string, leftOut: [Key, string][], risksOutOfView: number}} Preview */

/** For the person alone: the page itself does not tell what they chose to keep off it. @param {number} count */
function outOfView(count) {
  const said = tn(
    "{count} message with words about a risk is outside what you chose to look at, so it is not on this page. To include it, look at all again.",
    "{count} messages with words about a risk are outside what you chose to look at, so they are not on this page. To include them, look at all again.",
    { count },
  );
  return el("p", { class: "banner", id: "risks-out-of-view" }, said, " ", lookAtAll("all risks"));
}

/** @type {import("./report.js").Form<Preview>} */
export function forAClinician(paper, redraw, ready) {
  const leftOutList = el("div", { tabindex: -1 });
  const status = el("span", { class: "muted", role: "status" });
  const warning = el("div", { tabindex: -1 });
  let plain = "";

  /** @type {(key: Key, leftOut: boolean) => unknown} */
  function leaveOut([item, place], leftOut) {
    ignoreSecondTap();
    return redraw(engine.call("clinician.leave_out", { item, place, left_out: leftOut }));
  }

  /** @param {Preview} preview */
  function draw({ page, text, leftOut, risksOutOfView }) {
    [plain, status.textContent] = [text, ""];
    replace(warning, [risksOutOfView > 0 && outOfView(risksOutOfView)]);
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
    warning,
    choices: [leftOutList],
    actions: [
      action(t("Copy as text"), "copy", () => ready().then(copy), "button"),
      action(t("Download as text"), "text", () => ready().then(save), "button"),
      status,
    ],
  };
}
