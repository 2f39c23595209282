// The person's own context: life events, the people involved, and notes.
import { el } from "../dom.js";
import { engine } from "../engine/client.js";
import { t } from "../wording.js";
import { action, field, newId, textBox } from "./parts.js";
import { people as thePeople } from "./record/people.js";
import { change, guarded, screen } from "./screen.js";

export async function render() {
  /** @type {{events: (import("./types.js").Milestone & {id: string})[], notes: string, dated: boolean, messages: number}} */
  const { events, notes, dated, messages } = await engine.call("work.context");
  const listed = events.map(({ when, text, letter, id }) => {
    const row = el(
      "li",
      { tabindex: -1 },
      el("span", {}, el("b", {}, `${letter} `), el("bdi", {}, text), el("small", {}, when)),
      action(t("Remove"), `remove ${id}`, () => change("work.remove_event", { id }, t("Removed."), leaveGap)),
    );
    // No other event's button moves under the finger.
    function leaveGap() {
      row.style.minHeight = `${row.offsetHeight}px`;
      row.replaceChildren(el("span", { class: "muted" }, t("Removed.")));
      row.focus({ preventScroll: true });
    }
    return row;
  });
  const box = textBox("textarea", "notes", notes, { rows: 6, placeholder: t("What you noticed, or want to ask someone.") });
  box.addEventListener("input", () => {
    if (screen.work) screen.work.unsaved = true;
    guarded(() => engine.call("work.set_notes", { notes: box.value }));
  });
  return [
    el("h2", {}, t("What else was going on")),
    el("p", { class: "muted" }, t("A job ended, a medicine stopped, someone moved away. Events show on the timeline and in the report. We draw no conclusion from them.")),
    listed.length > 0 && el("ul", { class: "plain firsts" }, listed),
    eventForm(dated, messages),
    await thePeople(),
    el("section", {}, el("h2", {}, t("Your notes")), field(t("These go in the report, in your words."), box)),
  ];
}

/** @type {(dated: boolean, messages: number) => HTMLElement} */
function eventForm(dated, messages) {
  const { draft } = screen;
  const text = textBox("input", "event", draft.text, { required: true, pattern: ".*\\S.*", maxlength: 300 });
  const people = textBox("input", "people", draft.people, { maxlength: 200 });
  const when = el("input", { type: "date", value: draft.when, required: dated, max: "9999-12-31", "data-key": "event date" });
  const near = el("input", { type: "number", value: draft.message, min: 1, max: messages, "data-key": "event message" });
  const id = draft.id ?? newId();
  const typed = () => ({ id, text: text.value, people: people.value, when: when.value, message: near.value });
  const oninput = () => {
    screen.draft = typed();
    screen.workChanged();
  };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    change("work.add_event", typed(), t("Event added."), () => {
      screen.draft = {};
      return screen.redraw();
    });
  };
  return el(
    "form",
    { class: "card fields", onsubmit, oninput },
    field(t("What happened"), text),
    field(t("Who was involved (optional)"), people),
    field(dated ? t("Date") : t("Date (optional)"), when),
    !dated && field(t("Near message number (for the timeline)"), near),
    el("div", { class: "actions" }, el("button", { class: "button", "data-key": "add event" }, t("Add event"))),
  );
}
