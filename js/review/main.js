// Opens a review, saves its log, and keeps it on the device if asked.
import { byId, download, el } from "../dom.js";
import { engine } from "../engine/client.js";
import { clearNotices, linkButton, setState, showNotice, showProgress } from "../input/status.js";
import { mountOffline } from "../offline/index.js";
import { watchText } from "../safety/index.js";
import { showReportSafety, startEncoder, stopEncoder } from "../safety/report.js";
import { t } from "../wording.js";
import { enqueue, refreshFindings, showInView, startCoding } from "./coding.js";
import * as kept from "./kept.js";
import { query } from "./picker.js";

/** @typedef {import("./types.js").Inputs} Inputs */

const OTHER_WORK = t("Another review is kept on this device, or open in another tab. Erase that one first, or save this one's log.");
const ERASED = t("Another tab erased what was kept on this device. Your work is still here: save the log, or tick Keep again.");
const NOT_KEPT = t("This browser could not keep your latest work. Save the log instead.");

/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {Inputs} */
let inputs;
// The log as of the last action. The page holds it, so that a crash of the worker loses nothing.
let log = "";
/** @type {File | undefined} */
let run;
let unsaved = false;
let keeping = false;
/** @type {AbortController | undefined} */
let opening;

/** @returns {Promise<Inputs>} */
async function fromForm() {
  const codebook = await Promise.all([...(input("codebook").files ?? [])].map(async (file) => [file.name, await file.text()]));
  const params = {
    coder: input("coder").value,
    blind: input("blind").checked,
    text: input("transcript").value,
    swap: input("swap").checked,
    codebook: Object.fromEntries(codebook),
  };
  return { files: [...(input("file").files ?? [])], params };
}

/** @param {string} [password] */
async function open(password) {
  opening?.abort();
  const { signal } = (opening = new AbortController());
  clearNotices();
  setState("working");
  showProgress(t("Reading on this device…"));
  byId("progress").scrollIntoView({ block: "nearest" });
  const files = log ? [...inputs.files, new File([log], t("the kept log"))] : inputs.files;
  /** @param {{fraction: number}} progress */
  const onProgress = ({ fraction }) => showProgress(t("Reading on this device…"), fraction);
  try {
    const review = await engine.call("review.start", { ...inputs.params, password }, { files, signal, onProgress });
    log = await engine.call("review.save");
    run = files[review.run];
    showReportSafety();
    let coding = false;
    stopEncoder();
    const encoder = review.reads_here && startEncoder({ onSigns: showReportSafety, onFindings: async () => coding && refreshFindings() });
    // Findings that came later would change a message under the coder's keys.
    if (review.mode === "check") {
      signal.addEventListener("abort", stopEncoder);
      await encoder;
      review.message = await engine.call("review.refresh", { from_start: true }, { signal });
    }
    byId("setup").hidden = byId("kept").hidden = true;
    input("keep").checked = keeping;
    if (review.kept_blind) explainBlind(review.may_see);
    if (review.warning) showNotice("findings", review.warning);
    if (review.notices.length) showNotice("read", notes(review.notices));
    startCoding(review, afterAction);
    coding = true;
    setState("done");
  } catch (error) {
    if (opening.signal !== signal) return;
    explain(/** @type {import("../engine/client.js").EngineError} */ (error));
  }
  showProgress("");
}

/** @param {boolean} maySee */
function explainBlind(maySee) {
  const show = () =>
    enqueue(async () => {
      if (inputs.params.show_findings) return;
      byId("coding").hidden = inputs.params.show_findings = true;
      await open();
      if (byId("coding").hidden) {
        // It was cancelled, and the work must come back.
        inputs.params.show_findings = false;
        await open();
      } else if (keeping) await keep({ inputs: await snapshot() });
    });
  showNotice("blind", t("This log was coded blind, so the machine's findings stay hidden."), " ", maySee && linkButton(t("Show them, and stop coding blind"), show));
}

/** @param {string[]} notices */
function notes(notices) {
  const summary = el("summary", {}, t("About what was read ({notices})", { notices: notices.length }));
  return el("details", { open: notices.length < 3 }, summary, notices.map((notice) => el("p", {}, notice)));
}

/** @param {import("../engine/client.js").EngineError} error */
function explain({ id, message }) {
  if (id === "cancelled") return setState("ready");
  const field = el("input", { type: "password", autocomplete: "off" });
  const password = [el("label", { class: "field" }, t("Password"), field), linkButton(t("Open"), () => open(field.value))];
  showInView("error", el("p", {}, message), ...(id === "password-needed" ? password : []));
  setState("error");
}

async function afterAction() {
  unsaved = true;
  log = await engine.call("review.save");
  if (keeping) await keep({ log });
}

/** @param {Record<string, unknown>} entries */
async function keep(entries) {
  try {
    await kept.put(entries);
  } catch {
    if (await noticeErasure()) return;
    throw new Error(NOT_KEPT);
  }
  unsaved = false;
}

/** Whether another tab has erased what this one was keeping. */
async function noticeErasure() {
  if (!keeping || (await kept.exists())) return false;
  kept.letGo();
  input("keep").checked = keeping = false;
  unsaved = true;
  showInView("kept", ERASED);
  return true;
}

/** The conversations as read. A chosen file may be moved or deleted, and holds far more than chats. @returns {Promise<Inputs>} */
async function snapshot() {
  const whole = await engine.call("review.save", { whole: true });
  const params = { ...inputs.params, text: "", swap: false, codebook: {} };
  // A run's findings cannot be made again here.
  const copy = run ? [(run = new File([await run.arrayBuffer()], run.name))] : [];
  return { files: [...copy, new File([whole], t("the kept review"))], params };
}

/** @param {boolean} wanted */
async function setKeeping(wanted) {
  try {
    if (wanted === keeping) return;
    if (!wanted) await kept.erase();
    else if ((await kept.claim()) && !(await kept.load())) await keep({ inputs: await snapshot(), log });
    else {
      kept.letGo();
      throw new Error(OTHER_WORK);
    }
    keeping = wanted;
    unsaved = !wanted;
    showNotice("kept");
  } finally {
    input("keep").checked = keeping;
  }
}

function saveLog() {
  const coder = inputs.params.coder.trim().replace(/[^\p{L}\p{N}]+/gu, "-");
  const time = new Date().toISOString().slice(0, 19).replaceAll(":", "");
  download(`review-${coder}-${time}.json`, log, "application/json");
  unsaved = false;
}

async function close() {
  if (!confirm(t("Erase this review from this device? Only logs that you have saved will remain."))) return;
  if (keeping) await kept.erase();
  keeping = unsaved = false;
  /** @type {HTMLFormElement} */ (byId("setup")).reset();
  location.reload();
}

async function resumeKept() {
  if (!(await kept.load().catch(() => undefined))) return;
  if (!(await kept.claim())) return showNotice("kept", t("A review that is kept on this device is open in another tab."));
  // Read again: the other tab may have written until it let go.
  const work = await kept.load();
  if (!work || opening) return kept.letGo();
  ({ inputs, log } = work);
  keeping = true;
  byId("setup").hidden = true;
  byId("kept").hidden = false;
  await open();
}

/** @param {import("../engine/client.js").Status} status */
function followEngine({ state, message }) {
  if (state === "ready" && document.body.dataset.state === "loading") setState("ready");
  if (state !== "failed") return;
  const retry = () => (inputs ? open() : (clearNotices(), setState("loading"), engine.start()));
  showInView("engine", `${message} `, linkButton(t("Try again"), retry));
  setState("error");
}

for (const field of [input("transcript"), input("coder"), query]) watchText(field);
engine.watch(followEngine);
engine.start();
mountOffline(byId("offline"));
resumeKept();
kept.onErased(() => enqueue(noticeErasure));

byId("setup").addEventListener("submit", async (event) => {
  event.preventDefault();
  inputs = await fromForm();
  open();
});
byId("cancel").addEventListener("click", () => opening?.abort());
byId("resume").addEventListener("click", () => open());
byId("keep").addEventListener("change", () => {
  const wanted = input("keep").checked;
  enqueue(() => setKeeping(wanted));
});
for (const id of ["save", "save-kept"]) byId(id).addEventListener("click", () => enqueue(saveLog));
for (const id of ["close", "erase-kept"]) byId(id).addEventListener("click", () => enqueue(close));
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
