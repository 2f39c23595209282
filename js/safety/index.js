// The safety floor of every page: it watches text boxes and shows the fixed responses.

import { el } from "../dom.js";
import { engine } from "../engine/client.js";
import { upgradeHelp } from "./helplines.js";
import { assessPaste } from "./paste.js";
import { createSentinel, rank } from "./sentinel.js";
import { calmNote, openDialog } from "./view.js";

/** @typedef {import("./view.js").State} State */

// A pause in typing, so that half a sentence is not judged.
const TYPING_MS = 700;
const SLICE_MS = 8;

/** What each text box, and the report, last gave. @type {Map<unknown, State>} */
const states = new Map();
let dialogShown = false;
let noteShown = "";
// Counts resets, so that work begun before one shows nothing after it.
let era = 0;
/** @type {AbortController | undefined} */
let secondPass;
/** @type {ReturnType<typeof fetchData> | undefined} */
let loading;

document.head.append(el("link", { rel: "stylesheet", href: new URL("safety.css", import.meta.url).href }));

async function fetchData() {
  const [rules, transitions, responses, helplines] = await Promise.all(
    ["crisis-rules", "transitions", "responses", "helplines"].map(async (name) =>
      (await fetch(new URL(`../../data/${name}.json`, import.meta.url))).json(),
    ),
  );
  return { sentinel: createSentinel(rules), transitions, responses, helplines };
}

/** Gives nothing if the data cannot be fetched, and tries again next time. The plain `#help` stays. */
const load = () => (loading ??= fetchData()).catch(() => (loading = undefined));

function noteArea() {
  const area = document.getElementById("safety-note") ?? el("div", { id: "safety-note" });
  if (!area.isConnected) (document.querySelector("main") ?? document.body).prepend(area);
  return area;
}

/** @type {(source: unknown, state: State) => Promise<void>} */
async function show(source, state) {
  states.set(source, state);
  const data = await load();
  if (!data) return state.urgent ? document.getElementById("help")?.scrollIntoView() : undefined;
  const all = [...states.values()].sort((a, b) => rank(b.level) - rank(a.level));
  const whole = {
    level: all[0]?.level ?? null,
    kinds: [...new Set(all.flatMap((each) => each.kinds))],
    earlier: [...new Set(all.flatMap((each) => each.earlier ?? []))],
    urgent: all.some((each) => each.urgent),
    minor: all.some((each) => each.minor),
  };
  if (noteShown !== JSON.stringify(whole)) {
    noteShown = JSON.stringify(whole);
    noteArea().querySelector(".safety-note")?.remove();
    if (whole.level || whole.earlier.length) noteArea().prepend(calmNote(data, whole));
  }
  if (whole.urgent && !dialogShown) {
    dialogShown = true;
    openDialog(data, whole);
  }
}

/**
 * Run the sentinel over a text box whenever it changes.
 * @param {EventTarget & {value: string}} field
 */
export function watchText(field) {
  let edits = 0;
  let timer = 0;
  async function scan() {
    const [edit, began] = [edits, era];
    const data = await load();
    if (!data) return;
    const steps = assessPaste(field.value, data.sentinel, data.transitions);
    for (let pauseAt = performance.now() + SLICE_MS; edit === edits && began === era; ) {
      const step = steps.next();
      if (step.done) return show(field, step.value);
      if (performance.now() > pauseAt) {
        await new Promise((resolve) => setTimeout(resolve));
        pauseAt = performance.now() + SLICE_MS;
      }
    }
  }
  field.addEventListener("input", (event) => {
    const { inputType, data } = /** @type {InputEvent} */ (event);
    const typing = /^delete|Composition|LineBreak/.test(inputType) || data?.length === 1;
    edits++;
    clearTimeout(timer);
    timer = setTimeout(scan, typing ? TYPING_MS : 0);
  });
  // The browser may have restored the text, or the person was quicker than this script.
  if (field.value) scan();
  else load();
}

/** @param {State} state A state that Python gave. */
export const showSafety = (state) => show("given", state);

/** Show where the report in the worker stands, then let the second pass read it. */
export async function showReportSafety() {
  secondPass?.abort();
  const { signal } = (secondPass = new AbortController());
  const refresh = async () => show("report", await engine.call("safety.state", {}, { signal }));
  // This fails when cancelled, or when the worker has stopped, which the page reports.
  await refresh().catch(() => {});
  if (signal.aborted) return;
  const line = document.getElementById("second-pass") ?? el("p", { id: "second-pass", class: "muted" });
  (document.getElementById("notice") ?? noteArea()).after(line);
  const onChange = () => refresh().then(() => document.dispatchEvent(new Event("secondlook:changed")));
  import("./second-pass.js").then(
    ({ runSecondPass }) => runSecondPass(line, signal, onChange),
    () => line.replaceChildren("The second check for signs of crisis could not load."),
  );
}

export function resetSafety() {
  era++;
  secondPass?.abort();
  states.clear();
  dialogShown = false;
  noteShown = "";
  for (const id of ["crisis", "second-pass"]) document.getElementById(id)?.remove();
  document.getElementById("safety-note")?.replaceChildren();
}

/** Add the lines of the person's own country to the plain `#help`. */
export async function mountHelp() {
  const data = await load();
  const help = document.getElementById("help");
  if (data && help && !help.querySelector("details")) upgradeHelp(help, data);
}
