// The first screen of results: a handful of moments, then the signals, the patterns and the limits of the reading.
import { el } from "../dom.js";
import { t, tn } from "../wording.js";
import { findings } from "./findings.js";
import { action, disclosure, message, quoteToggle } from "./parts.js";
import { events } from "./record/events.js";
import { change, openMessages, screen } from "./screen.js";

/** @typedef {import("./types.js").Overview} Overview */

export async function render() {
  const { overview } = screen.state;
  if (!overview) return [];
  const length = overview.signals.find(({ id }) => id === "length-escalation");
  const others = overview.signals.filter((signal) => signal !== length);
  return [
    length && el("p", { class: "length-line", "data-signal": length.id }, length.summary),
    overview.moments.length ? moments(overview) : noMoments(overview),
    await events(),
    overview.ownMarks.length > 0 && (await ownMarks(overview)),
    others.length > 0 && el("section", {}, el("h2", {}, t("Over time")), others.map(signalNote)),
    await findings(),
    limits(overview),
  ];
}

/** @param {Overview} overview */
function moments({ moments }) {
  return el(
    "section",
    { class: "moments" },
    el("h2", {}, moments.length > 1 ? t("Moments worth a second look") : t("A moment worth a second look")),
    el("p", { class: "muted" }, t("Highlighted words match a pattern. What they meant is for you to say.")),
    moments.map(moment),
    el(
      "div",
      { class: "actions onward" },
      action(t("Make a report"), "to report", () => screen.open("report"), "button primary"),
      action(t("See the timeline"), "to timeline", () => screen.open("timeline"), "button"),
      whatNow(),
    ),
  );
}

// In a tab of its own, so that the results stay.
const whatNow = () => el("a", { href: "what-now.html", target: "_blank" }, t("What now?"));

/** @param {import("./types.js").Moment} moment */
function moment({ heading, note, where, messages, place, code, dismissed, quote, quoted }) {
  const key = `moment ${place}`;
  if (dismissed) {
    const restore = action(t("Bring it back"), `dismiss ${key}`, () => change("choices.restore", { place, code }, t("Restored.")));
    return el("p", { class: "card meta" }, el("span", {}, t("You dismissed this moment.")), restore);
  }
  const exchange = messages.map((each) => message({ ...each, patterns: each.patterns.filter((name) => name !== heading) }));
  return el(
    "article",
    { class: "card moment" },
    el("h3", {}, heading),
    el("p", { class: "meta" }, note && el("span", {}, note), action(where, key, () => openMessages({ place: messages[0].place }))),
    el("div", { class: "exchange" }, exchange),
    el(
      "p",
      { class: "meta" },
      quoteToggle(quote, quoted, key),
      action(t("Dismiss"), `dismiss ${key}`, () => change("choices.dismiss", { place, code, moment: true }, t("Dismissed."))),
    ),
  );
}

/** @param {Overview} overview */
async function ownMarks({ ownMarks }) {
  const { unmarkButton } = await import("./message-tools.js");
  const cards = ownMarks.map(({ id, where, excerpt, quote, quoted }) => {
    const key = `own ${id} ${excerpt.place}`;
    const open = action(where, key, () => openMessages({ place: excerpt.place }));
    return el("article", { class: "card own-mark" }, message(excerpt), el("p", { class: "meta" }, open, quoteToggle(quote, quoted, key), unmarkButton(id)));
  });
  return el("section", {}, el("h2", {}, t("Marked by you")), cards);
}

/** @param {Overview} overview */
function noMoments({ fiction, markedMessages, notices, total }) {
  if (fiction) {
    return el("section", {}, el("h2", {}, t("Set aside as fiction")), el("p", {}, t("You marked this as fiction, and can undo that.")));
  }
  if (total === 1 && !markedMessages && notices.some(({ id }) => id === "link-not-opened")) {
    const why = t("Only the words beside the link were read. To have the chat read, copy it by the steps above.");
    return el("section", {}, el("h2", {}, t("The linked chat was not read")), el("p", {}, why), el("p", {}, whatNow()));
  }
  return el(
    "section",
    {},
    el("h2", {}, markedMessages ? t("No moment was picked out") : t("Nothing is marked")),
    markedMessages > 0 && el("p", {}, t("What is marked below is everyday talk, a tentative match, or in your own words.")),
    el("p", {}, t("That is not an all-clear: this reading misses things. If something here sits badly with you, that is reason enough to look again.")),
    el("p", {}, whatNow()),
  );
}

/** @param {import("./types.js").SignalNote} note */
function signalNote({ id, title, summary, evidence }) {
  const links = evidence.map(([label, place]) =>
    el("li", {}, el("bdi", {}, label), action(t("open|Read"), `${id} ${label}`, () => openMessages({ place }))),
  );
  return el(
    "div",
    { class: "signal", "data-signal": id },
    el("h3", {}, title),
    el("div", {}, el("p", {}, summary), links.length > 0 && el("ul", { class: "plain" }, links)),
  );
}

/** @param {Overview} overview */
function limits({ wording, readPoorly, unmeasured, rulesOnly, moments }) {
  const accuracy = [
    readPoorly.length > 0 && el("p", {}, t("It reads these patterns poorly: {patterns}.", { patterns: readPoorly.join("; ") })),
    el(
      "p",
      {},
      unmeasured > 0 &&
        tn("For {count} pattern, accuracy has not been measured.", "For {count} patterns, accuracy has not been measured.", { count: unmeasured }),
      " ",
      el("a", { href: "model-card.html#patterns", target: "_blank" }, t("See the figures")),
    ),
  ];
  return el(
    "section",
    { class: "limits" },
    el("h2", {}, t("Good to know")),
    moments.length > 0 && el("p", {}, wording.notAnAllClear),
    el("p", {}, t("You can mark a passage that we missed, under its message in the Messages tab.")),
    rulesOnly && el("p", {}, t("You chose written rules only, which miss more.")),
    wording.facts.map((fact) => el("p", {}, fact)),
    disclosure(t("What this device reads poorly"), "accuracy", accuracy),
  );
}
