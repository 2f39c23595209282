// Events proposed from the person's own words, each beside the reply, to accept, edit or reject.
import { el } from "../../dom.js";
import { engine } from "../../engine/client.js";
import { t } from "../../wording.js";
import { action, field, loadStyle, message, options, pager, textBox } from "../parts.js";
import { change, guarded, openMessages, replace, screen } from "../screen.js";

/** @typedef {"open" | "accepted" | "rejected"} Verdict */
/** @typedef {{text: string, people: string, when: string, editing: boolean, typed?: boolean}} Draft */
/**
 * @typedef {object} Proposal
 * @property {string} id
 * @property {{stretch: import("../types.js").Stretch, verdict: Verdict, kinds: string[], text: string, people: string}} decision
 * @property {string} heading
 * @property {string} when
 * @property {string | null} date
 * @property {"date" | "people" | null} missing
 * @property {string} where
 * @property {import("../types.js").Excerpt[]} messages
 */

/** Nothing, until the encoder has proposed some. */
export async function events() {
  const list = el("div", { tabindex: -1 });
  const wanted = screen.state.record.events;

  async function draw() {
    /** @type {import("../types.js").Paging & {cards: Proposal[], kind: string, kinds: [string, string][]}} */
    const found = await engine.call("record.events", wanted);
    Object.assign(wanted, { kind: found.kind, first: found.first });
    /** @param {Partial<typeof wanted>} next */
    const show = (next) => guarded(() => Object.assign(wanted, next) && draw());
    const kinds = options([["", t("All kinds")], ...found.kinds], found.kind);
    const filter = el("select", { "data-key": "event kind" }, kinds);
    filter.addEventListener("change", () => show({ kind: filter.value, first: 0 }));
    replace(list, [
      (found.kind || found.total > found.step) && field(t("Kind of event"), filter),
      ...found.cards.map((each) => card(each, () => guarded(draw))),
      pager(found, "events", (first) => show({ first }).then(() => list.scrollIntoView())),
    ]);
    return found.total;
  }

  if (!(await draw())) return null;
  await loadStyle("js/results/record/record.css");
  return el(
    "section",
    { id: "events" },
    el("h2", {}, t("What was happening in your life")),
    el("p", { class: "muted" }, t("Proposed from your own words, and some may be wrong. Those you accept join the timeline and the report.")),
    list,
    el("div", { class: "actions" }, action(t("Add other events, and the people in them"), "to notes", () => screen.open("context"))),
  );
}

/** @type {(proposal: Proposal, redraw: () => unknown) => HTMLElement} */
function card({ id, decision, heading, when, date, missing, where, messages }, redraw) {
  const { stretch, verdict } = decision;
  const key = `event ${stretch}`;
  const draft = screen.edits[id] ?? { text: decision.text, people: decision.people, when: date ?? "", editing: false };
  /** @param {Draft} [held] */
  function hold(held) {
    if (held) screen.edits[id] = held;
    else delete screen.edits[id];
    screen.workChanged();
  }
  /** @type {(verdict: Verdict, said: string) => Promise<void>} */
  const decide = (verdict, said) =>
    change("record.decide", { stretch, verdict, text: draft.text, people: draft.people, when: draft.when }, said, () => {
      hold();
      return screen.redraw();
    });
  /** @param {boolean} editing */
  function edit(editing) {
    hold(editing ? { ...draft, editing } : undefined);
    return redraw();
  }
  /** @type {(name: "text" | "people" | "when", label: string) => HTMLElement} */
  function answer(name, label) {
    const box = textBox("input", `${name} ${key}`, draft[name], name === "when" ? { type: "date", max: "9999-12-31" } : { maxlength: 200 });
    box.addEventListener("input", () => hold(Object.assign(draft, { [name]: box.value, typed: true })));
    return field(label, box);
  }
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    decide("accepted", t("It is in your record."));
  };

  if (verdict === "rejected") {
    const restore = action(t("Bring it back"), `reject ${key}`, () => decide("open", t("Restored.")));
    return el("p", { class: "card meta" }, el("span", {}, t("You rejected this event.")), restore);
  }
  const isOpen = verdict === "open";
  const asks = (/** @type {string} */ what) => draft.editing || (isOpen && missing === what);
  const fields = [
    draft.editing && answer("text", t("What happened, in your words (optional)")),
    asks("date") && answer("when", t("When did this happen? (optional)")),
    asks("people") && answer("people", t("Who was involved? (optional)")),
  ].filter(Boolean);
  return el(
    "form",
    { class: `card moment event ${verdict}`, "data-event": decision.kinds.join(" "), "aria-label": heading, onsubmit },
    el("h3", {}, el("bdi", {}, heading)),
    el("p", { class: "meta" }, when !== where && el("b", {}, when), action(where, `open ${key}`, () => openMessages({ place: stretch[0] }))),
    el("div", { class: "exchange" }, messages.map((each) => message(each))),
    fields.length > 0 && el("div", { class: "fields" }, fields),
    el(
      "div",
      { class: "actions" },
      isOpen || draft.editing
        ? el("button", { class: "button", "data-key": `accept ${key}` }, isOpen ? t("Accept") : t("Save"))
        : el("span", { class: "settled", tabindex: -1, "data-key": `accept ${key}` }, t("It is in your record.")),
      action(draft.editing ? t("Cancel") : t("Edit"), `edit ${key}`, () => edit(!draft.editing)),
      action(t("Reject"), `reject ${key}`, () => decide("rejected", t("You rejected this event."))),
    ),
  );
}
