// The safety state of the report in the worker.

import { el } from "../dom.js";
import { engine } from "../engine/client.js";
import { t } from "../wording.js";
import { noteArea, showSafety, untilReset } from "./index.js";

/** @type {AbortController | undefined} */
let secondPass;

/** Show where the report stands, then let the second pass read it. */
export async function showReportSafety() {
  secondPass?.abort();
  const own = (secondPass = new AbortController());
  const { signal } = own;
  untilReset().addEventListener("abort", () => own.abort());
  const refresh = async () => showSafety(await engine.call("safety.state", {}, { signal }), "report");
  // This fails when cancelled, or when the worker has stopped, which the page reports.
  await refresh().catch(() => {});
  if (signal.aborted) return;
  const line = document.getElementById("second-pass") ?? el("p", { id: "second-pass", class: "muted" });
  (document.getElementById("notice") ?? noteArea()).after(line);
  const onChange = () => refresh().then(() => document.dispatchEvent(new Event("secondlook:changed")));
  import("./second-pass.js").then(
    ({ runSecondPass }) => runSecondPass(line, signal, onChange),
    () => line.replaceChildren(t("The second check for signs of crisis could not load.")),
  );
}
