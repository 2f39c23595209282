// The results.
import { mountClaude } from "../claude/index.js";
import { byId, el } from "../dom.js";
import { engine } from "../engine/client.js";
import { setState, showNotice } from "../input/status.js";
import { showReportSafety } from "../safety/index.js";

const list = el("div");

async function draw() {
  const report = await engine.call("reading.report");
  for (const notice of report.notices) showNotice(notice.id, notice.message);
  /** @type {any[]} */
  const findings = report.conversations.flatMap((/** @type {any} */ each) => each.findings);
  list.replaceChildren(...findings.map((f) => el("p", { "data-code": f.code }, el("mark", {}, f.quote), f.reasoning)));
  await showReportSafety();
  return report.conversations.map((/** @type {any} */ _, /** @type {number} */ index) => index);
}

export async function showResults() {
  const claude = el("div");
  const all = await draw();
  byId("results").replaceChildren(list, claude);
  byId("results").hidden = false;
  mountClaude(claude, { showNotice, setState, onChange: draw, selected: () => all });
}

export function showReadNotices() {}

export function hideResults() {
  byId("results").hidden = true;
}
