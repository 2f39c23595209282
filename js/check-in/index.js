// Wires the check-in page. Python decides everything; this only asks and draws.
import { byId, el } from "../dom.js";
import { engine } from "../engine/client.js";
import { mountOffline } from "../offline/index.js";
import { mountHelp, resetSafety, showReportSafety, showSafety, watchText } from "../safety/index.js";
import { claudeOffer } from "./claude.js";
import { crisisCard, drawAnswered, drawReflection } from "./mirror.js";

/** @typedef {import("./mirror.js").View} View */

const form = /** @type {HTMLFormElement} */ (byId("note-form"));
const note = /** @type {HTMLTextAreaElement} */ (byId("note"));
const pack = /** @type {RadioNodeList} */ (form.elements.namedItem("pack"));
const reflection = byId("reflection");

/** @type {[string, string][]} Each question that was answered, with its answer. */
let answered = [];
/** @type {AbortController | undefined} */
let running;
let answering = false;

/** @param {"loading" | "ready" | "working" | "done" | "error"} state */
function setState(state) {
  document.body.dataset.state = state;
  const waiting = engine.status.state === "loading";
  const when = state === "working" ? "Your note is read in a moment." : "You can write now.";
  byId("progress").textContent = waiting ? `Getting the reader ready. ${when}` : "";
}

/** @param {...import("../dom.js").Child} children */
function showError(...children) {
  byId("notice").replaceChildren(el("p", { class: "banner" }, ...children));
  byId("notice").scrollIntoView({ block: "nearest" });
  setState("error");
}

/**
 * Call a handler and draw the reflection that it returns. On failure, all that was written stays.
 * @param {string} method
 * @param {Record<string, unknown>} params
 * @param {AbortSignal} [signal]
 */
async function step(method, params, signal) {
  running?.abort();
  const own = (running = new AbortController());
  signal?.addEventListener("abort", () => own.abort());
  byId("notice").replaceChildren();
  setState("working");
  try {
    const view = await engine.call(method, params, { signal: own.signal });
    if (method === "checkin.answer") setAside(typed());
    show(view);
  } catch (error) {
    const { id, message } = /** @type {import("../engine/client.js").EngineError} */ (error);
    if (running !== own || engine.status.state === "failed") return;
    if (id === "cancelled") setState("done");
    else showError(message);
  }
}

/** @param {Iterable<[string, string]>} answers They move from their boxes to the list above the reply. */
function setAside(answers) {
  answered.push(...[...answers].filter(([, text]) => text.trim()));
  for (const field of answerFields()) field.value = "";
}

/**
 * Nothing that was typed is lost: it stays in its box if the question is still asked.
 * @param {View} view
 */
function draw(view) {
  const unsent = typed();
  const focused = answerFields().findIndex((field) => field === document.activeElement);
  const asked = view.parts.map(({ text }) => text);
  setAside([...unsent].filter(([question]) => !asked.includes(question)));
  const drawn = view.strategy === "crisis" ? [crisisCard()] : drawReflection(view, answer);
  reflection.replaceChildren(drawAnswered(answered), ...drawn);
  reflection.dataset.strategy = view.strategy;
  for (const field of answerFields()) field.value = unsent.get(questionOf(field)) ?? "";
  answerFields()[focused]?.focus();
}

/** @param {View} view */
function show(view) {
  const inCrisis = view.strategy === "crisis";
  draw(view);
  byId("claude").replaceChildren(view.mayAskClaude ? claudeOffer(send) : "");
  setReflecting(true);
  byId("reply-title").focus({ preventScroll: true });
  if (inCrisis) scrollTo(0, 0);
  else byId("reply").scrollIntoView({ block: "nearest" });
  showSafety(view.safety);
  // This starts the second pass. In a crisis it has nothing to add.
  if (!inCrisis) showReportSafety();
  setState("done");
}

/** @param {boolean} reflecting */
function setReflecting(reflecting) {
  document.body.classList.toggle("has-reflection", reflecting);
  note.readOnly = reflecting;
  reflection.hidden = byId("afterwards").hidden = !reflecting;
}

const answerFields = () => [...reflection.querySelectorAll("textarea")];
/** @param {HTMLTextAreaElement} field */
const questionOf = (field) => field.labels[0].textContent;
const typed = () => new Map(answerFields().map((field) => [questionOf(field), field.value]));
const typedAnswers = () => answerFields().map(({ value }) => value);

/**
 * @param {string} names
 * @param {AbortSignal} signal
 */
const send = (names, signal) => step("checkin.send", { names, unsent: typedAnswers() }, signal);

async function answer() {
  // A second press must not answer the next round too.
  if (answering) return;
  answering = true;
  await step("checkin.answer", { answers: typedAnswers() });
  answering = false;
}

function clear() {
  running?.abort();
  running = undefined;
  answered = [];
  note.value = "";
  for (const id of ["reflection", "claude", "notice"]) byId(id).replaceChildren();
  setReflecting(false);
  resetSafety();
  // A new worker holds no copy of the note.
  engine.stop();
  engine.start();
  setState("loading");
  note.focus();
}

async function showInvitation() {
  /** @type {{id: string, invitation: string, hint: string}[]} */
  const packs = await engine.call("checkin.packs").catch(() => []);
  const chosen = packs.find(({ id }) => id === pack.value);
  if (!chosen) return;
  byId("invitation").textContent = chosen.invitation;
  byId("hint").textContent = chosen.hint;
}

/** @param {import("../engine/client.js").Status} status */
function followEngine({ state, message }) {
  if (state === "ready") showInvitation();
  if (state === "failed") {
    // The check-in went with the worker, so the note can be read afresh.
    setReflecting(false);
    byId("claude").replaceChildren();
    const retry = () => {
      byId("notice").replaceChildren();
      setState("loading");
      engine.start();
    };
    showError(message, el("button", { type: "button", class: "link", onclick: retry }, "Try again"));
  } else if (document.body.dataset.state === "loading") setState(state === "ready" ? "ready" : "loading");
}

mountHelp();
watchText(note);
engine.watch(followEngine);
engine.start();
mountOffline(byId("offline"));

byId("packs").addEventListener("change", showInvitation);
// If the worker has stopped meanwhile, the page already says so.
document.addEventListener("secondlook:changed", () => engine.call("checkin.after_second_pass").then(draw, () => {}));
byId("clear").addEventListener("click", clear);
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  // The note on the page must be the one that was read, even if Python is still loading.
  note.readOnly = true;
  await step("checkin.begin", { pack: pack.value, note: note.value });
  note.readOnly = !reflection.hidden;
});
