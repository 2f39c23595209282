// The safety state of the report in the worker, and the start of the encoder's read, which may raise it.

import { el } from "../dom.js";
import { engine } from "../engine/client.js";
import { t } from "../wording.js";
import { noteArea, showSafety } from "./index.js";

/** @type {AbortController | undefined} */
let reading;

// What it was reading went with the worker, and one more call would start another.
engine.watch(({ state }) => state !== "ready" && stopEncoder());

/** Show where the report stands. This fails when the worker has stopped, which the page reports. */
export const showReportSafety = () => engine.call("safety.state").then((state) => showSafety(state, "report"), () => {});

/**
 * Have the encoder read what Python now holds, in place of whatever it was reading.
 * @param {import("../encoder/index.js").Listeners} listeners
 */
export async function startEncoder(listeners) {
  stopEncoder();
  if (engine.status.state !== "ready") return;
  const own = (reading = new AbortController());
  document.body.dataset.learned = "loading";
  const line = el("p", { id: "learned", class: "muted" });
  (document.getElementById("notice") ?? noteArea()).after(line);
  try {
    await (await import("../encoder/index.js")).runEncoder(line, own.signal, listeners);
  } catch {
    if (own.signal.aborted) return;
    document.body.dataset.learned = "failed";
    line.replaceChildren(t("The model could not load. Only written rules have read this, and they miss more."));
  }
}

export function stopEncoder() {
  reading?.abort();
  document.getElementById("learned")?.remove();
  delete document.body.dataset.learned;
}
