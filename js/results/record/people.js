// The people who are mentioned: proposals, and for those accepted a diagram, dates and quotes.
import { el } from "../../dom.js";
import { engine } from "../../engine/client.js";
import { t, tn } from "../../wording.js";
import { action, field, loadStyle, message, options, pager, textBox, words } from "../parts.js";
import { change, guarded, openMessages, replace, screen } from "../screen.js";
import { diagrams, nameOf } from "./diagram.js";

/** @typedef {import("./diagram.js").Person} Person */
/** @typedef {import("../types.js").Paging} Paging */
/** @typedef {{label: string, count: number, rejected: boolean, excerpt: import("../types.js").Excerpt}} Proposed */
/** @typedef {(labels: string[], verdict: string, said: string, sameAs?: string) => Promise<void>} Decide */

export async function people() {
  const section = el("section", { id: "people", tabindex: -1 });
  const wanted = screen.state.record.people;
  /** @param {Partial<typeof wanted>} next */
  const show = (next) => guarded(() => Object.assign(wanted, next) && draw());
  /** @type {Decide} */
  const decide = (labels, verdict, said, sameAs = "") => {
    if (sameAs) wanted.chosen = sameAs;
    return change("people.decide", { labels, verdict, same_as: sameAs }, said, draw);
  };

  async function draw() {
    /** @type {Paging & {accepted: Person[], proposed: Proposed[]}} */
    const found = await engine.call("people.listed", { first: wanted.first });
    const { accepted, proposed } = found;
    const chosen = accepted.find(({ id }) => id === wanted.chosen) ?? accepted[0];
    replace(section, [
      el("h2", {}, t("The people in it")),
      el("p", { class: "muted" }, t("Only people you accept are drawn, with dates and quotes. We infer nothing about anyone, and none of this is printed.")),
      ...diagrams(accepted, chosen, (id) => show({ chosen: id, firstQuote: 0 })),
      chosen && (await about(chosen, accepted, decide, (firstQuote) => show({ firstQuote }))),
      proposed.length > 0 && el("h3", {}, t("Mentioned in your messages")),
      el("ul", { class: "plain proposed" }, proposed.map((each) => proposal(each, accepted, decide))),
      pager(found, "people", (first) => show({ first })),
      adding(draw),
    ]);
  }

  await Promise.all([draw(), loadStyle("js/results/record/record.css")]);
  return section;
}

/** @type {(person: Person, accepted: Person[], decide: Decide, goTo: (first: number) => unknown) => Promise<HTMLElement>} */
async function about(person, accepted, decide, goTo) {
  const { id, labels, counts } = person;
  /** @type {Paging & {exchanges: {where: string, messages: import("../types.js").Excerpt[]}[]}} */
  const found = await engine.call("people.quotes", { id, first: screen.state.record.people.firstQuote });
  const exchanges = found.exchanges.flatMap(({ where, messages }) => [
    el("p", { class: "meta" }, action(where, `person ${messages[0].place}`, () => openMessages({ place: messages[0].place }))),
    el("div", { class: "exchange" }, messages.map((each) => message(each))),
  ]);
  return el(
    "article",
    { class: "card moment person" },
    el("h3", {}, el("bdi", {}, nameOf(person))),
    el(
      "p",
      { class: "muted" },
      tn("You mentioned them in {count} message.", "You mentioned them in {count} messages.", { count: counts.user }),
      " ",
      tn("The chatbot did in {count} message.", "The chatbot did in {count} messages.", { count: counts.assistant }),
    ),
    exchanges,
    pager(found, "quotes", goTo),
    el(
      "div",
      { class: "actions" },
      merging(labels, accepted.filter((other) => other !== person), decide),
      action(t("Take out of the diagram"), "remove person", () => decide(labels, "open", t("Removed."))),
    ),
  );
}

/** @type {(proposed: Proposed, accepted: Person[], decide: Decide) => HTMLElement} */
function proposal({ label, count, rejected, excerpt }, accepted, decide) {
  const name = el("b", {}, el("bdi", {}, label));
  if (rejected) return el("li", { class: "meta" }, name, el("span", {}, t("Rejected.")), action(t("Bring it back"), `reject ${label}`, () => decide([label], "open", t("Restored."))));
  return el(
    "li",
    { "data-person": label },
    el("p", {}, name, " ", el("span", { class: "muted" }, tn("{count} message", "{count} messages", { count }))),
    el("p", { class: "muted", dir: "auto", translate: "no" }, words(excerpt)),
    el(
      "div",
      { class: "actions", role: "group", "aria-label": label },
      action(t("Accept"), `accept ${label}`, () => decide([label], "accepted", t("Added to the diagram.")), "button"),
      action(t("Reject"), `reject ${label}`, () => decide([label], "rejected", t("Rejected."))),
      merging([label], accepted, decide),
    ),
  );
}

/** @type {(labels: string[], others: Person[], decide: Decide) => HTMLElement | null} */
function merging(labels, others, decide) {
  if (!others.length) return null;
  const choice = el("select", { "aria-label": t("The same person as"), "data-key": `same ${labels}` }, options([["", t("The same person as")]]));
  choice.append(...options(others.map((other) => [other.id, nameOf(other)])));
  // Arrow keys change a choice at once, so merging takes a press of its own.
  const merge = action(t("Merge"), `merge ${labels}`, () => decide(labels, "accepted", t("Merged."), choice.value), "button");
  merge.hidden = true;
  choice.addEventListener("change", () => (merge.hidden = !choice.value));
  return el("span", { class: "actions" }, choice, merge);
}

/** @param {() => Promise<void>} draw */
function adding(draw) {
  const wanted = screen.state.record.people;
  const box = textBox("input", "other person", wanted.typed, { required: true, maxlength: 80 });
  box.addEventListener("input", () => (wanted.typed = box.value));
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    change("people.add", { label: box.value }, t("Added to the diagram."), () => Object.assign(wanted, { typed: "" }) && draw());
  };
  const add = el("div", { class: "actions" }, el("button", { class: "button", "data-key": "add person" }, t("Add person")));
  return el("form", { class: "fields", onsubmit }, field(t("Someone else, as you called them in the chat"), box), add);
}
