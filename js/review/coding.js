// Turns keys and buttons into calls on the worker, strictly one after another.
import { byId, el } from "../dom.js";
import { engine } from "../engine/client.js";
import { announce, showNotice } from "../input/status.js";
import { t } from "../wording.js";
import { describe, draw } from "./draw.js";
import { offerCodes, openPicker } from "./picker.js";

/** @typedef {import("./types.js").Cursor} Cursor */
/** @typedef {{key: string, label: string, modes: string, run: () => unknown}} Command */

const HINTS = {
  check: t("↑ ↓ choose a finding. ← → choose a sentence, with Shift for more. Finishing counts every code that you did not keep as absent."),
  blind: t("← → choose a sentence, with Shift for more. Finishing counts every code that you did not add as absent."),
  ratify: t("↑ ↓ choose a tie. Save the log and merge again with it."),
};
const NONE_LEFT = { check: t("No finding is left undecided."), blind: t("Every message is finished."), ratify: t("No tie is left.") };

/** @type {import("./types.js").Review} */
let review;
/** @type {import("./types.js").MessageView} */
let view;
/** @type {Cursor} */
let cursor;
/** @type {() => unknown} */
let onAction;
let queue = Promise.resolve();
let waiting = 0;

/** A notice that must be seen, wherever the page is scrolled to. @type {typeof showNotice} */
export function showInView(id, ...children) {
  showNotice(id, ...children);
  byId("notice").scrollIntoView({ block: "nearest" });
}

/** Keys may come faster than answers, and each must act on what the one before it left. @param {() => unknown} step */
export function enqueue(step) {
  waiting++;
  byId("coding").setAttribute("aria-busy", "true");
  queue = queue
    .then(async () => void (await step()))
    .catch((error) => showInView("error", error.message))
    .finally(() => byId("coding").setAttribute("aria-busy", String(--waiting > 0)));
}

/** @type {(step: () => unknown) => () => void} */
const queued = (step) => () => enqueue(step);
const codesHere = () => review.codes.filter(({ scope }) => scope === view.role);
const firstOpen = () => view.items.findIndex(({ state }) => state === "open");

/** The chosen passage follows the current label, so a second code is one key away. @param {number} [item] */
function sentencesOf(item = -1) {
  const pieces = view.pieces.slice(...(view.items[item]?.pieces[0] ?? [0, 0]));
  const sentences = pieces.flatMap(({ sentence }) => sentence ?? []);
  return sentences.length ? { anchor: sentences[0], sentence: sentences[sentences.length - 1] } : {};
}

/** @param {Partial<Cursor>} change */
function move(change) {
  const hadFocus = byId("coding").contains(document.activeElement);
  cursor = { ...cursor, ...sentencesOf(change.item), ...change };
  draw(review, view, cursor, move);
  if (hadFocus && !byId("coding").contains(document.activeElement)) focusCoding();
  const words = byId("words");
  const inSentences = "sentence" in change;
  const target = words.querySelector(inSentences ? `[data-sentence="${cursor.sentence}"]` : "mark");
  if (target instanceof HTMLElement && target.offsetTop + target.offsetHeight > words.clientHeight) {
    words.scrollTop = target.offsetTop - words.clientHeight / 3;
  }
  announce(inSentences ? (target?.textContent ?? "") : describe(review, view, cursor));
}

/** @param {import("./types.js").MessageView} next */
function show(next) {
  const same = next.conversation === view?.conversation && next.turn === view.turn;
  view = next;
  showNotice("error");
  offerCodes(codesHere());
  const stay = same ? Math.max(0, Math.min(cursor.item, view.items.length - 1)) : 0;
  const item = firstOpen() < 0 ? stay : firstOpen();
  if (!same) cursor = { item, anchor: 0, sentence: 0, uncovered: false };
  move({ item });
}

export const refreshFindings = () => enqueue(async () => show(await engine.call("review.refresh")));

/** @type {(method: string, params: Record<string, unknown>, otherwise: string) => Promise<boolean>} */
async function go(method, params, otherwise) {
  const answer = await engine.call(`review.${method}`, params);
  show(answer.message);
  if (!answer.moved && otherwise) tell(otherwise);
  return answer.moved;
}

/** @param {string} message */
function tell(message) {
  byId("standing").append(" · ", el("strong", {}, message));
  byId("standing").scrollIntoView({ block: "nearest" });
  announce(message);
}

/** @type {(action: string, details?: Record<string, unknown>) => Promise<void>} */
async function act(action, details = {}) {
  show(await engine.call("review.act", { action, details }));
  await onAction();
}

/** @type {(action: string, more?: Record<string, unknown>) => Promise<void>} */
async function decide(action, more = {}) {
  const item = view.items[cursor.item];
  if (!item) return announce(t("There is nothing to decide on this message."));
  const [start, end] = action === "ratify" ? [] : item.spans[0];
  return act(action, { code: item.code, start, end, ...more });
}

/** @param {string} code */
async function add(code) {
  const chosen = view.sentences.slice(Math.min(cursor.anchor, cursor.sentence), Math.max(cursor.anchor, cursor.sentence) + 1);
  const [start, end] = [chosen.at(0)?.[0], chosen.at(-1)?.[1]];
  await act("add", { code, start, end });
  move({ item: view.items.findIndex((item) => item.code === code && item.spans[0][0] === start) });
}

/** @type {(title: string, use: (code: string) => unknown) => void} */
function pick(title, use) {
  openPicker(title, (choose) =>
    enqueue(() => {
      const code = choose(codesHere());
      if (!code) throw new Error(t("No code for this speaker matches, so nothing was changed."));
      return use(code.id);
    }),
  );
}

/** @type {(by: number) => Promise<boolean>} */
const step = (by) => go("step", { by }, by > 0 ? t("This is the last message.") : t("This is the first message."));

async function finish() {
  await act("finish");
  if (!view.doubts_first) return step(1);
  if (await go("step_to_open", {}, "")) return;
  await go("step", { by: 1 }, "");
  tell(NONE_LEFT[review.mode]);
}

/** @type {Command[]} */
const COMMANDS = [
  { key: "a", label: t("Accept"), modes: "check", run: queued(() => decide("accept")) },
  { key: "r", label: t("Reject"), modes: "check", run: queued(() => decide("reject")) },
  { key: "a", label: t("Present"), modes: "ratify", run: queued(() => decide("ratify", { present: true })) },
  { key: "r", label: t("Absent"), modes: "ratify", run: queued(() => decide("ratify", { present: false })) },
  { key: "m", label: t("Add a code"), modes: "check blind", run: () => pick(t("Code the underlined passage"), add) },
  { key: "r", label: t("Remove"), modes: "blind", run: queued(() => decide("reject")) },
  { key: "c", label: t("Re-code"), modes: "check blind", run: () => pick(t("Re-code as"), (to) => decide("recode", { to })) },
  { key: "f", label: t("Finish message"), modes: "check blind", run: queued(finish) },
  { key: "u", label: t("Undo"), modes: "check blind ratify", run: queued(() => act("undo")) },
  { key: "k", label: t("Previous"), modes: "check blind ratify", run: queued(() => step(-1)) },
  { key: "j", label: t("Next"), modes: "check blind ratify", run: queued(() => step(1)) },
  { key: "n", label: t("Next to do"), modes: "check blind ratify", run: queued(() => go("step_to_open", {}, NONE_LEFT[review.mode])) },
];
const MOVING_KEYS = ["j", "k", "n"];
const commands = () => COMMANDS.filter(({ modes }) => modes.includes(review.mode));
/** A key held down or a double click may move on, but must not label what nobody has read. @param {Command} command */
const mayRepeat = ({ key }) => MOVING_KEYS.includes(key);

/** @param {Command} command */
function button(command) {
  const { key, label, run } = command;
  const made = el("button", { class: "button", type: "button", "aria-keyshortcuts": key }, label, el("kbd", { "aria-hidden": "true" }, key));
  made.addEventListener("click", (event) => (event.detail < 2 || mayRepeat(command)) && run());
  // Enter, held down, clicks again and again.
  made.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && !mayRepeat(command) && event.preventDefault());
  return made;
}

/** @type {(key: string, extend: boolean) => void} */
function arrow(key, extend) {
  const by = key === "ArrowUp" || key === "ArrowLeft" ? -1 : 1;
  /** @type {(at: number, count: number) => number} */
  const within = (at, count) => Math.max(0, Math.min(at + by, count - 1));
  if (key === "ArrowUp" || key === "ArrowDown") return move({ item: within(cursor.item, view.items.length) });
  const sentence = within(cursor.sentence, view.sentences.length);
  move(extend ? { sentence } : { sentence, anchor: sentence });
}

const focusCoding = () => byId("coding").focus({ preventScroll: true });
// Arrow keys change a closed list at every step, so someone who is using them must not be sent away from it.
let browsingList = false;

// In the coding area only, so that single letters never get in the way elsewhere.
byId("coding").addEventListener("keydown", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  const inField = target.matches("select, #turn");
  browsingList = inField && !["Enter", " "].includes(event.key) && !event.altKey;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const command = commands().find(({ key }) => key === event.key.toLowerCase());
  if (inField && (command || event.key === "Enter")) focusCoding();
  else if (inField) return;
  if (command && event.repeat && !mayRepeat(command)) return;
  if (command) command.run();
  else if (event.key.startsWith("Arrow") && target.id !== "context") enqueue(() => arrow(event.key, event.shiftKey));
  else return;
  event.preventDefault();
});

const conversation = /** @type {HTMLSelectElement} */ (byId("conversation"));
conversation.addEventListener("pointerdown", () => (browsingList = false));
conversation.addEventListener("change", () => {
  const id = conversation.value;
  if (!browsingList) focusCoding();
  enqueue(() => go("go", { conversation: id }, ""));
});
byId("turn").addEventListener("change", (event) => {
  const wanted = Math.trunc(/** @type {HTMLInputElement} */ (event.target).valueAsNumber) || 1;
  enqueue(() => go("go", { conversation: view.conversation, turn: Math.max(0, Math.min(wanted, view.turns) - 1) }, ""));
});
byId("doubts-first").addEventListener("change", (event) => {
  const wanted = /** @type {HTMLInputElement} */ (event.target).checked;
  enqueue(() => go("set_order", { doubts_first: wanted }, ""));
});

/** @type {(opened: import("./types.js").Review, afterAction: () => unknown) => void} */
export function startCoding(opened, afterAction) {
  [review, onAction] = [opened, afterAction];
  conversation.replaceChildren();
  for (const [at, { id, title, group }] of review.conversations.entries()) {
    conversation.append(el("option", { value: id }, `${at + 1}. `, title ?? t("Untitled"), group && ` (${group})`));
  }
  byId("commands").replaceChildren(...commands().map(button));
  byId("hint").textContent = HINTS[review.mode];
  byId("order").hidden = review.mode !== "check";
  byId("coding").hidden = false;
  show(review.message);
  focusCoding();
  scrollTo(0, 0);
}
