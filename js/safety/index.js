// The safety floor of every page: it watches text boxes and shows the fixed responses. It needs no Python.

import { el, pause } from "../dom.js";
import { folderOf, LANGUAGE, t } from "../wording.js";
import { currentCountry, forgetCountry } from "./country.js";
import { upgradeHelp } from "./helplines.js";
import { trackTyping } from "./typed.js";
import { calmNote, openDialog } from "./view.js";

/** @typedef {import("./view.js").State} State */
/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */
/** @typedef {{whole: () => string, typed: () => string[], changed: (event?: InputEvent) => void}} Watch */

// A pause in typing, so that half a sentence is not judged.
const TYPING_MS = 700;
const SLICE_MS = 8;
// How long a check waits for rules, before it goes on with those that it has.
const PATIENCE_MS = 1000;
const SOFTER = "crisis-rules";

/** What each text box, and Python, last gave. @type {Map<unknown, State>} */
const states = new Map();
/** @type {WeakMap<Field, Watch>} */
const watches = new WeakMap();
// Whether the dialog has been shown for the input that Python is reading.
let alerted = false;
let noteShown = "";
let lifetime = new AbortController();

document.head.append(el("link", { rel: "stylesheet", href: new URL("safety.css", import.meta.url).href }));

/** @param {string} name */
const fetchData = async (name) => (await fetch(new URL(`../../data/${name}.json`, import.meta.url))).json();

/**
 * Loads once. Gives nothing on failure, and tries again next time.
 * @type {<T>(load: () => Promise<T>) => () => Promise<T | undefined>}
 */
function once(load) {
  /** @type {Promise<any> | undefined} */
  let loading;
  return () => (loading ??= load()).catch(() => (loading = undefined));
}

// Apart, so that what Python finds is still answered if the page's own rules are missing.
const loadResponses = once(async () => {
  const [responses, helplines] = await Promise.all(["responses", "helplines"].map((name) => fetchData(folderOf(LANGUAGE) + name)));
  return { responses, helplines };
});
/** The country whose helplines are shown. */
export const shownCountry = () => loadResponses().then((data) => (data ? currentCountry(data.helplines.countries) : null));
// The first screen waits only for the `high` rules. The rest are as large again, and wait for some text to read.
/** @type {ReturnType<typeof import("./sentinel.js").createSentinel>} */
let sentinel;
/** By file. @type {Record<string, () => Promise<unknown>>} */
const ruleLoaders = {};
const rulesHeld = new Set();
let rulesFailed = false;
/** @param {string} name */
const loadRules = (name) =>
  (ruleLoaders[name] ??= once(async () => {
    sentinel.add(await fetchData(name));
    return rulesHeld.add(name);
  }))();
/** @type {<T>(loading: Promise<T>) => Promise<any>} */
const patiently = (loading) => Promise.race([loading, pause(PATIENCE_MS)]);
const loadChecker = once(async () => {
  const [{ createChecker }, { createSentinel }, rules, transitions, attribution] = await Promise.all([
    import("./checker.js"),
    import("./sentinel.js"),
    fetchData("high-rules"),
    fetchData("transitions"),
    fetchData("attribution"),
  ]);
  sentinel = createSentinel(rules);
  return createChecker(sentinel, transitions, attribution);
});

export function noteArea() {
  const area = document.getElementById("safety-note") ?? el("div", { id: "safety-note" });
  if (!area.isConnected) (document.querySelector("main") ?? document.body).prepend(area);
  return area;
}

/** The checker for a text box. While any part is missing, the page says so. */
async function checkerOrNotice() {
  const [checker, data] = await Promise.all([loadChecker(), loadResponses()]);
  const notice = document.getElementById("safety-missing");
  if (checker && data && !rulesFailed) notice?.remove();
  else if (!notice) {
    const words = t("The check for signs of crisis did not load, so this page may not notice one. Reload to try again. The helplines at the top work without it.");
    noteArea().append(el("p", { id: "safety-missing", class: "banner", role: "alert" }, words));
  }
  mountHelp();
  return checker;
}

/** @returns {State} */
function wholeState() {
  const all = [...states.values()];
  const levels = ["high", "medium", "low"];
  const byLevel = levels.flatMap((level) => all.filter((each) => each.level === level));
  // What is current in one place is not past, whatever another holds.
  const current = byLevel.flatMap((each) => (each.level === "low" ? [] : each.kinds.filter((kind) => !each.earlier?.includes(kind))));
  return {
    level: byLevel[0]?.level ?? null,
    kinds: [...new Set(byLevel.flatMap((each) => each.kinds))],
    earlier: [...new Set(all.flatMap((each) => each.earlier ?? []))].filter((kind) => !current.includes(kind)),
    urgent: all.some((each) => each.urgent),
    under_way: all.some((each) => each.under_way),
    minor: all.some((each) => each.minor),
  };
}

/**
 * @param {unknown} source
 * @param {State} state
 * @param {"dialog" | "note"} [call] What to bring before the person's eyes.
 */
async function show(source, state, call) {
  states.set(source, state);
  alerted ||= call === "dialog";
  const data = await loadResponses();
  if (!data) return call && document.getElementById("help")?.scrollIntoView();
  const whole = wholeState();
  if (noteShown !== JSON.stringify(whole)) {
    noteShown = JSON.stringify(whole);
    noteArea().querySelector(".safety-note")?.remove();
    if (whole.level || whole.earlier?.length) noteArea().prepend(calmNote(data, whole));
  }
  if (call === "dialog" && whole.urgent) openDialog(data, whole);
  else if (call) noteArea().scrollIntoView();
}

/**
 * Run the sentinel over a text box whenever it changes. Asking twice gives the same watch.
 * @param {Field} field
 */
export function watchText(field) {
  const known = watches.get(field);
  if (known) return known;
  const typing = trackTyping(field);
  let edits = 0;
  let timer = 0;
  /** @type {Watch} */
  const watch = {
    whole: () => field.value,
    typed: typing.passages,
    changed(event) {
      typing.update(event);
      edits++;
      clearTimeout(timer);
      const midSentence = /^delete|Composition|LineBreak/.test(event?.inputType ?? "") || event?.data?.length === 1;
      timer = setTimeout(scan, midSentence ? TYPING_MS : 0);
    },
  };
  async function scan() {
    const [edit, { signal }] = [edits, lifetime];
    const steps = (await checkerOrNotice())?.check(watch.whole(), watch.typed());
    // The files that this check had to do without.
    const late = new Set(rulesHeld.has(SOFTER) ? [] : [SOFTER]);
    const held = rulesHeld.size;
    let stalled = false;
    for (let pauseAt = performance.now() + SLICE_MS; steps && edit === edits && !signal.aborted; ) {
      const step = steps.next();
      if (step.done) {
        // Words that come back open no second dialog, but the first may have been a false alarm.
        const back = step.value.state.urgent && !states.get(field)?.urgent;
        await show(field, step.value.state, step.value.call ?? (back ? "note" : undefined));
        if (step.value.call === "dialog" || !field.value) late.delete(SOFTER);
        if (!late.size) return;
        const loading = Promise.all([...late].map(loadRules));
        // A file that stalls or fails must not hold back one that came.
        if (!(await patiently(loading)) && rulesHeld.size > held) return void scan();
        rulesFailed = !(await loading).every(Boolean);
        return void (rulesFailed && rulesHeld.size === held ? checkerOrNotice() : scan());
      }
      const [codes, wait] = step.value || [[]];
      const wanted = codes.map((code) => `${SOFTER}-${code}`);
      for (const name of wanted) if (!late.has(name)) (late.add(name), loadRules(name));
      if (wait && !stalled) stalled = !(await patiently(Promise.all(wanted.map(loadRules))))?.every(Boolean);
      if (performance.now() > pauseAt) {
        await pause();
        pauseAt = performance.now() + SLICE_MS;
      }
    }
  }
  watches.set(field, watch);
  field.addEventListener("input", (event) => watch.changed(/** @type {InputEvent} */ (event)));
  // The browser may have restored the text, or the person was quicker than this script.
  scan();
  return watch;
}

/**
 * Show a state that Python gave. It opens the dialog once for each input.
 * @param {State} state
 */
export const showSafety = (state, source = "given") => show(source, state, state.urgent && !alerted ? "dialog" : undefined);

/** The same for input that was refused, where no results will bring the note into view. @param {State} state */
export const showRefused = (state) => show("refused", state, state.urgent && !alerted ? "dialog" : "note");

/** @param {Field} [field] The box that it comes from, which may have opened the dialog for it already. */
export function expectNewInput(field) {
  states.delete("refused");
  alerted = Boolean(states.get(field)?.urgent);
}

export function resetSafety() {
  lifetime.abort();
  lifetime = new AbortController();
  states.clear();
  forgetCountry();
  loadChecker().then((checker) => checker?.forget());
  alerted = false;
  noteShown = "";
  document.getElementById("crisis")?.remove();
  document.querySelector(".safety-note")?.remove();
}

/** Add the lines of the person's own country to the plain `#help`. */
export async function mountHelp() {
  const data = await loadResponses();
  const help = document.getElementById("help");
  if (data && help && !help.querySelector("details")) upgradeHelp(help, data);
}
