// The first screen of results: a handful of moments, then the patterns and the limits of the reading.
import { el } from "../dom.js";
import { findings } from "./findings.js";
import { action, count, message } from "./parts.js";
import { openMessages, screen } from "./screen.js";

/** @typedef {import("./types.js").Overview} Overview */

export async function render() {
  const { overview } = screen.state;
  if (!overview) return [];
  const length = overview.signals.find(({ id }) => id === "length-escalation");
  const others = overview.signals.filter((signal) => signal !== length);
  return [
    length && el("p", { class: "length-line", "data-signal": length.id }, length.summary),
    overview.moments.length ? moments(overview) : !overview.markedMessages && nothingMarked(overview),
    await findings(),
    others.length > 0 && el("section", {}, el("h2", {}, "Across the conversation"), others.map(signalNote)),
    limits(overview),
  ];
}

/** @param {Overview} overview */
function moments({ moments }) {
  return el(
    "section",
    { class: "moments" },
    el("h2", {}, moments.length > 1 ? "Moments worth a second look" : "A moment worth a second look"),
    el("p", { class: "muted" }, "A highlight means that the words match a pattern. What they meant is for you to say."),
    moments.map(({ heading, where, messages }) =>
      el(
        "article",
        { class: "card moment" },
        el(
          "header",
          {},
          el("h3", {}, heading),
          action(where, `moment ${messages[0].place}`, () => openMessages({ place: messages[0].place })),
        ),
        el("div", { class: "exchange" }, messages.map((excerpt) => message(excerpt))),
      ),
    ),
    el(
      "div",
      { class: "actions onward" },
      action("See the timeline", "to timeline", () => screen.open("timeline"), "button"),
      action("Make a report", "to report", () => screen.open("report"), "button"),
    ),
  );
}

/** @param {Overview} overview */
function nothingMarked({ fiction, wording }) {
  return el(
    "section",
    {},
    el("h2", {}, fiction ? "Set aside as fiction" : "Nothing is marked"),
    el("p", {}, fiction ? "You marked this as fiction. You can undo that above." : wording.notAnAllClear),
    el("p", {}, "If something about this conversation sits badly with you, that is reason enough to look again."),
  );
}

/** @param {import("./types.js").SignalNote} note */
function signalNote({ id, title, summary, evidence }) {
  const links = evidence.map(([label, place]) => el("li", {}, action(label, `${id} ${label}`, () => openMessages({ place }))));
  return el(
    "div",
    { class: "signal", "data-signal": id },
    el("h3", {}, title),
    el("div", {}, el("p", {}, summary), links.length > 0 && el("ul", { class: "plain" }, links)),
  );
}

/** @param {Overview} overview */
function limits({ wording, readPoorly, unmeasured, rulesOnly, markedMessages }) {
  return el(
    "section",
    { class: "limits" },
    el("h2", {}, "What this reading cannot tell you"),
    markedMessages > 0 && el("p", {}, wording.notAnAllClear),
    el("p", {}, wording.cannotDo),
    el(
      "p",
      {},
      readPoorly.length > 0 && `This device reads these patterns poorly: ${readPoorly.join("; ")}. `,
      unmeasured > 0 && `For ${count(unmeasured, "pattern")}, accuracy has not been measured. `,
      rulesOnly && "You chose written rules only, which miss more. ",
      el("a", { href: "accuracy.html", target: "_blank" }, "How accurate it is"),
    ),
  );
}
