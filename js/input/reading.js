// One read, from the press of a button to results or a clear error.
import { byId, el } from "../dom.js";
import { engine, EngineError } from "../engine/client.js";
import { expectNewInput, showRefused } from "../safety/index.js";
import { t, tn } from "../wording.js";
import { box } from "./box.js";
import { announce, clearNotices, linkButton, setState, showNotice, showProgress } from "./status.js";

/** @typedef {{text?: string, typed?: string[], files?: File[], password?: string}} Input */
/**
 * @typedef {object} Results The screen that shows a report.
 * @property {(outcome: any) => Promise<boolean>} agree Asks first, if the new reading would lose work.
 * @property {(outcome: any, sameInput: boolean) => Promise<void>} showResults
 * @property {() => void} presentResults
 * @property {() => void} hideResults
 * @property {() => void} refresh
 * @property {() => boolean} hasUnsavedWork
 * @property {() => boolean} isKeeping
 */

const NOT_LOADED = t("Part of this page did not load. Your text is unchanged. If trying again fails, copy it and reload.");
const RETRIABLE = ["fault", "out-of-memory", "load-failed"];

/** @type {AbortController | undefined} */
let running;
/** @type {(() => unknown) | undefined} What a retry repeats. */
let interrupted;
/** @type {() => Promise<Results>} */
let loadResults;
/** @type {Results | undefined} */
let results;
/** @type {Input | undefined} What the results were read from. */
let shown;
/** @type {Input | undefined} What is being read, or was last. */
let latest;

export const latestFiles = () => latest?.files ?? [];

/** @param {() => Promise<Results>} load Called when a read begins. */
export function showResultsWith(load) {
  loadResults = load;
}

/** @param {Input} input */
const isShown = ({ text, files }) => shown !== undefined && shown.text === text && shown.files === files;

/** @param {Input} input */
export async function read(input) {
  /** @param {string} id */
  const checked = (id) => /** @type {HTMLInputElement} */ (byId(id)).checked;
  // After a crash, the same input brings the work back.
  const recovering = byId("results").hidden && isShown(input);
  const params = {
    paste: input.text,
    typed: input.typed,
    password: input.password,
    rules_only: checked("rules-only"),
    include_uncertain: checked("include-uncertain"),
    unsaved: results?.hasUnsavedWork() && !recovering,
    kept: results?.isKeeping() && !recovering,
  };
  running?.abort();
  const { signal } = (running = new AbortController());
  latest = input;
  interrupted = () => read(input);
  setState("working");
  clearNotices();
  engine.start();
  showWaiting();
  announce(t("Reading on this device."));
  byId("progress").scrollIntoView({ block: "nearest" });
  try {
    const recognised = input.files && (await (await import("../ocr/index.js")).recognise(input, signal));
    const [screen, outcome] = await Promise.all([
      loadResults(),
      engine.call("reading.read", { ...params, recognised }, { files: input.files, signal, onProgress: showReading }),
    ]);
    results = screen;
    if (!(await results.agree(outcome))) throw new EngineError({ id: "cancelled", message: "" });
    const sameInput = isShown(input);
    if (!sameInput) expectNewInput(input.files ? undefined : box);
    shown = input;
    await results.showResults(outcome, sameInput);
    if (running.signal !== signal) return;
    finish("done");
    results.presentResults();
  } catch (error) {
    if (running.signal === signal) fail(error, input);
  }
}

export function cancel() {
  running?.abort();
}

/** @param {import("../engine/client.js").Status} status */
export function followEngine(status) {
  const { state } = document.body.dataset;
  if (status.state === "failed") return showFault(status.message);
  if (state === "working") return showWaiting();
  showProgress(status.state === "loading" ? t("Getting the reader ready. You can paste now.") : "", status.fraction);
  if (state === "loading" && status.state === "ready") setState("ready");
}

function showWaiting() {
  const { state, fraction } = engine.status;
  if (state === "ready") showProgress(t("Reading…"));
  else showProgress(t("Getting the reader ready. Reading starts in a moment."), fraction);
}

/** @param {{messages: number, fraction: number}} progress */
function showReading({ messages, fraction }) {
  showProgress(tn("Reading… {count} message so far", "Reading… {count} messages so far", { count: messages }), fraction);
}

/** @param {"ready" | "done" | "error"} state */
function finish(state) {
  showProgress("");
  setState(state);
}

/**
 * @param {unknown} error
 * @param {Input} input
 */
function fail(error, input) {
  if (engine.status.state === "failed") return;
  if (!(error instanceof EngineError)) return showFault(NOT_LOADED);
  results?.refresh();
  if (error.id === "cancelled") {
    announce(t("Cancelled."));
    return finish(byId("results").hidden ? "ready" : "done");
  }
  // The last results stay, since the person may have written notes there.
  const kept = !byId("results").hidden && ` ${t("The results below are from your earlier reading.")}`;
  const retry = RETRIABLE.includes(error.id) && interrupted && linkButton(t("Try again"), interrupted);
  const password = error.id === "password-needed" && passwordForm(input);
  showError(error.message, kept, retry, password);
  if (password) password.querySelector("input")?.focus();
  if (error.safety) {
    expectNewInput(input.files ? undefined : box);
    showRefused(error.safety);
  }
}

/** @param {string} message */
function showFault(message) {
  if (engine.status.state === "failed") results?.hideResults();
  const retry = () => {
    clearNotices();
    if (interrupted) return interrupted();
    setState(engine.status.state === "ready" ? "ready" : "loading");
    return engine.start();
  };
  showError(message, results?.hasUnsavedWork() && ` ${t("Your work comes back when it is read again.")}`, linkButton(t("Try again"), retry));
}

/** @param {...import("../dom.js").Child} children */
function showError(...children) {
  showNotice("error", ...children);
  finish("error");
  byId("notice").scrollIntoView({ block: "nearest" });
}

/** @param {Input} input */
function passwordForm(input) {
  const field = el("input", { type: "password", autocomplete: "off", required: true });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    read({ ...input, password: field.value });
  };
  return el(
    "form",
    { onsubmit },
    el("label", { class: "field" }, t("Password"), field),
    el("button", { class: "button primary" }, t("Open")),
  );
}
