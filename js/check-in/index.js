// Wires the check-in page. Python decides everything; this only asks and draws.
import { byId, el } from "../dom.js";
import { engine } from "../engine/client.js";
import { askBeforeLeaving } from "../leaving.js";
import { mountOffline } from "../offline/index.js";
import { resetSafety, showSafety, watchText } from "../safety/index.js";
import { startEncoder, stopEncoder } from "../safety/report.js";
import { t } from "../wording.js";
import { claudeOffer } from "./claude.js";
import { hideLastTime, save, showLastTime } from "./keeping.js";
import { crisisCard, drawAnswered, drawReflection } from "./mirror.js";
import { answersIn, inWords } from "./questions.js";

/** @typedef {import("./mirror.js").View} View */

// A pause in typing, so that half a sentence does not end the check-in.
const TYPING_MS = 700;

const form = /** @type {HTMLFormElement} */ (byId("note-form"));
const note = /** @type {HTMLTextAreaElement} */ (byId("note"));
const pack = /** @type {RadioNodeList} */ (form.elements.namedItem("pack"));
const lastFile = /** @type {HTMLInputElement} */ (byId("last-file"));
const reflection = byId("reflection");

/** @type {[string, string][]} Each question that was answered, with its answer. */
let answered = [];
/** @type {AbortController | undefined} */
let running;
let answering = false;
let heedTimer = 0;
let saved = false;

/** @param {"loading" | "ready" | "working" | "done" | "error"} state */
function setState(state) {
  document.body.dataset.state = state;
  const waiting = engine.status.state === "loading";
  const when = state === "working" ? t("Your note is read in a moment.") : t("You can write now.");
  byId("progress").textContent = waiting ? `${t("Getting the reader ready.")} ${when}` : "";
}

/** @param {...import("../dom.js").Child} children */
function showError(...children) {
  byId("notice").replaceChildren(el("p", { class: "banner" }, ...children));
  byId("notice").scrollIntoView({ block: "nearest" });
  setState("error");
}

/**
 * Call a handler and draw the reflection that it returns. On failure, all that was written stays, and
 * the result is the message that was shown.
 * @param {string} method
 * @param {Record<string, unknown>} params
 */
async function step(method, params) {
  running?.abort();
  const own = (running = new AbortController());
  byId("notice").replaceChildren();
  setState("working");
  try {
    const view = await engine.call(method, params, { signal: own.signal });
    if (method === "checkin.answer") keep(answersIn(reflection));
    show(view);
    return undefined;
  } catch (error) {
    const { id, message } = /** @type {import("../engine/client.js").EngineError} */ (error);
    if (running !== own || engine.status.state === "failed") return undefined;
    showError(message);
    if (id === "claude-cancelled") setState("done");
    return message;
  }
}

/** @param {import("./questions.js").Answer[]} answers They move from their boxes to the list above the reply. */
function keep(answers) {
  for (const answer of answers) {
    if (inWords(answer).trim()) answered.push([answer.question, inWords(answer)]);
    answer.field.closest(".question")?.remove();
  }
}

/**
 * Nothing that was typed is lost: it stays in its box if the question is still asked.
 * @param {View} view
 */
function draw(view) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const asked = view.parts.map(({ text }) => text);
  const withdrawn = answersIn(reflection).filter(({ question }) => !asked.includes(question));
  keep(withdrawn);
  // These will never be submitted, and may hold a sign of risk.
  const texts = withdrawn.map(({ field }) => field.value).filter(Boolean);
  if (texts.length) {
    engine.call("checkin.heed", { texts, finished: true }).then(update, () => {});
    readWithEncoder();
  }
  if (view.stopped) {
    for (const box of otherBoxes()) if (box.value.trim()) answered.push([box.labels?.[0]?.textContent ?? "", box.value]);
  }
  const drawn = view.strategy === "crisis" ? [crisisCard()] : drawReflection(view, answer);
  reflection.replaceChildren(drawAnswered(answered), ...drawn);
  reflection.dataset.strategy = view.strategy;
  if (focused?.closest(".question")) focused.focus();
}

/** @param {View | null} view A reply that changed unasked. A stop also ends whatever is pending. */
function update(view) {
  if (!view) return;
  showSafety(view.safety);
  if (!view.stopped) return draw(view);
  running?.abort();
  running = undefined;
  byId("notice").replaceChildren();
  show(view);
}

/** Every box counts, whether or not its text is ever submitted. */
function heedSoon() {
  const texts = [...answersIn(reflection).map(inWords), ...otherTexts()];
  clearTimeout(heedTimer);
  // If the worker has stopped meanwhile, the page already says so.
  heedTimer = setTimeout(() => engine.call("checkin.heed", { texts }).then(update, () => {}), TYPING_MS);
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
  if (inCrisis) stopEncoder();
  else readWithEncoder();
  setState("done");
}

const readWithEncoder = () => startEncoder({ onSigns: async () => {}, onFindings: () => engine.call("checkin.after_encoder").then(update) });

/** @param {boolean} reflecting */
function setReflecting(reflecting) {
  document.body.classList.toggle("has-reflection", reflecting);
  note.readOnly = reflecting;
  byId("note-in-print").textContent = reflecting ? note.value : "";
  reflection.hidden = byId("afterwards").hidden = !reflecting;
}

const otherBoxes = () => [...byId("claude").querySelectorAll("input")].filter(({ type }) => type === "text");
const otherTexts = () => otherBoxes().map(({ value }) => value);
const typedAnswers = () => answersIn(reflection).map(inWords);

/** @type {(ticket: number, names: string) => Promise<string | undefined>} */
const send = (ticket, names) => step("checkin.send", { ticket, unsent: [names, ...typedAnswers()] });

async function answer() {
  // A second press must not answer the next round too.
  if (answering) return;
  answering = true;
  clearTimeout(heedTimer);
  const given = answersIn(reflection);
  const [questions, choices] = [given.map(({ question }) => question), given.map(({ choice }) => choice)];
  await step("checkin.answer", { questions, answers: typedAnswers(), choices, beside: otherTexts() });
  answering = false;
}

function clear() {
  running?.abort();
  running = undefined;
  clearTimeout(heedTimer);
  answered = [];
  note.value = "";
  for (const id of ["reflection", "claude", "notice"]) byId(id).replaceChildren();
  setReflecting(false);
  hideLastTime();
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
    showError(message, el("button", { type: "button", class: "link", onclick: retry }, t("Try again")));
  } else if (document.body.dataset.state === "loading") setState(state === "ready" ? "ready" : "loading");
}

// In a crisis, nothing may stand between the person and a link.
askBeforeLeaving(() => Boolean(note.value.trim()) && !saved && (Boolean(reflection.hidden) || reflection.dataset.strategy !== "crisis"));
addEventListener("input", ({ target }) => (saved &&= target === lastFile));
watchText(note);
engine.watch(followEngine);
engine.start();
mountOffline(byId("offline"));

byId("packs").addEventListener("change", showInvitation);
for (const id of ["reflection", "claude"]) byId(id).addEventListener("input", heedSoon);
byId("clear").addEventListener("click", clear);
byId("print").addEventListener("click", () => print());
byId("save").addEventListener("click", ({ detail }) => {
  const typed = answersIn(reflection).filter((each) => inWords(each).trim());
  const reply = [...reflection.querySelectorAll("#reply > p")].map((part) => part.textContent ?? "");
  saved = true;
  // The second tap of two saves nothing more.
  if (detail < 2) save({ note: note.value, answered: [...answered, ...typed.map((each) => /** @type {[string, string]} */ ([each.question, inWords(each)]))], reply });
});
for (const button of document.querySelectorAll(".open-last")) button.addEventListener("click", () => lastFile.click());
lastFile.addEventListener("change", async () => {
  if (lastFile.files?.[0]) await showLastTime(lastFile.files[0]);
  lastFile.value = "";
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  // The note on the page must be the one that was read, even if Python is still loading.
  note.readOnly = true;
  await step("checkin.begin", { pack: pack.value, note: note.value });
  note.readOnly = !reflection.hidden;
});
