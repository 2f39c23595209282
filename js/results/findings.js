// Every finding, by pattern, in order or by confidence, a few at a time.
import { el } from "../dom.js";
import { engine } from "../engine/client.js";
import { t, tn } from "../wording.js";
import { action, disclosure, options, pager, quotation, quoteToggle } from "./parts.js";
import { change, guarded, openMessages, replace, screen } from "./screen.js";

/** @typedef {import("./types.js").Card} Card */
/** @typedef {import("./types.js").CardList} CardList */

/** @type {[string, string][]} */
const SORTS = [["pattern", t("By pattern")], ["order", t("In order")], ["confidence", t("By confidence")]];
/** @type {Record<string, string>} */
const RELIABILITY = {
  good: t("This device reads it fairly reliably."),
  fair: t("This device misses some of these, and marks some wrongly."),
  poor: t("This device reads it poorly."),
  "not measured": t("How well this device reads it has not been measured."),
};
/** @type {Record<string, string>} */
const CONFIDENCE = { uncertain: t("uncertain"), low: t("low confidence"), medium: t("medium confidence"), high: t("high confidence") };

// Without an address to send it to, no report of a wrong finding is offered.
const FEEDBACK = document.querySelector('meta[name="feedback-address"]')?.getAttribute("content") ?? "";

export async function findings() {
  const { state } = screen;
  const lists = el("div", { tabindex: -1 });

  async function draw() {
    /** @type {CardList[]} */
    const found = await engine.call("results.findings", { sort: state.sort, shown: state.shown });
    replace(lists, found.flatMap((list, at) => [groupHeading(list, found[at - 1]), cardList(list, turnPage)]));
    return found.some(({ total }) => total);
  }

  /** @type {(code: string, first: number) => Promise<void>} */
  const turnPage = (code, first) =>
    guarded(async () => {
      state.shown[code] = first;
      await draw();
      const list = lists.querySelector(`[data-list="${code}"]`);
      if (!(list instanceof HTMLElement)) return;
      list.focus({ preventScroll: true });
      if (list.getBoundingClientRect().top < 0) list.scrollIntoView();
    });

  if (!(await draw())) return null;
  const sort = el("select", { "aria-label": t("Sort the findings"), "data-key": "sort" }, options(SORTS, state.sort));
  sort.addEventListener("change", () => {
    Object.assign(state, { sort: sort.value, shown: {} });
    guarded(draw);
  });
  return el("section", { class: "findings" }, el("header", {}, el("h2", {}, t("All findings")), sort), lists);
}

/** @type {(list: CardList, before?: CardList) => import("../dom.js").Child} */
const groupHeading = ({ pattern }, before) =>
  pattern && pattern.group !== before?.pattern?.group && el("h3", { class: "group" }, pattern.group);

/** @type {(list: CardList, turnPage: (code: string, first: number) => unknown) => HTMLElement} */
function cardList(list, turnPage) {
  const { pattern, cards, step, total } = list;
  const code = pattern?.code ?? "";
  return el(
    "div",
    { class: pattern ? "pattern" : "in-order", "data-list": code, tabindex: -1 },
    pattern && explanation(pattern, list.reliability ?? ""),
    el(
      "div",
      {},
      cards.map((each) => card(each, pattern?.why)),
      step === 1 && total > 1
        ? action(tn("Show {count} more", "Show {count} more", { count: total - 1 }), `more ${code}`, () => turnPage(code, 0))
        : pager(list, code, (first) => turnPage(code, first)),
    ),
  );
}

/** @type {(pattern: import("./types.js").Pattern, reliability: string) => HTMLElement} */
function explanation(pattern, reliability) {
  return el(
    "div",
    { class: "explanation" },
    el("h4", {}, pattern.name, pattern.messages > 1 && el("span", {}, " ", tn("{count} message", "{count} messages", { count: pattern.messages }))),
    [pattern.why, pattern.fact, ""].join(" "),
    disclosure(
      t("More"),
      `about ${pattern.code}`,
      el("p", {}, el("b", {}, t("What it is.")), " ", pattern.definition),
      pattern.cause && el("p", {}, el("b", {}, t("Why it happens.")), " ", pattern.cause),
      el("p", {}, el("b", {}, t("How sure it is.")), " ", `${pattern.agreement} ${RELIABILITY[reliability]}`),
      FEEDBACK && el("p", {}, wrongFindingLink(pattern.code)),
    ),
  );
}

/**
 * @param {Card} finding
 * @param {string} [why] What the pattern's heading has already said, if there is one.
 */
function card(finding, why) {
  const { code, name, excerpt, where, repeats, confidence } = finding;
  const key = `${excerpt.place} ${code}`;
  /** @param {boolean} dismissed */
  const dismiss = (dismissed) => () =>
    change(dismissed ? "choices.dismiss" : "choices.restore", { place: excerpt.place, code }, dismissed ? t("Dismissed.") : t("Restored."));
  if (finding.dismissed) {
    const undo = action(t("Undo"), key, dismiss(false));
    return el("p", { class: "finding meta" }, el("span", {}, t("Dismissed: {name}.", { name })), undo, FEEDBACK && wrongFindingLink(code));
  }
  const details = [
    finding.reason !== why && finding.reason,
    finding.corroborated && t("Two codebooks mark this passage."),
    finding.by_claude && t("Read by Claude."),
    repeats > 0 && tn("The same words are in {count} later message.", "The same words are in {count} later messages.", { count: repeats }),
  ];
  return el(
    "article",
    { class: "finding", "data-code": code },
    why === undefined ? el("h3", {}, name) : el("p", { class: "visually-hidden" }, name),
    quotation(excerpt),
    el("p", { class: "reason" }, el("span", { class: "confidence" }, CONFIDENCE[confidence]), ` ${details.filter(Boolean).join(" ")}`),
    el(
      "p",
      { class: "meta" },
      el("bdi", { class: why === undefined ? null : "visually-hidden" }, excerpt.speaker),
      action(where, `open ${key}`, () => openMessages({ place: excerpt.place })),
      quoteToggle(finding.quote, finding.quoted, key),
      action(t("Dismiss"), key, dismiss(true)),
    ),
  );
}

/**
 * It carries the code, and nothing of the conversation.
 * @param {string} code
 */
function wrongFindingLink(code) {
  const subject = t("Wrong finding: {code}", { code });
  const body = t("Second Look marked a passage wrongly as {code}. No text of the conversation is included.", { code });
  const isPage = FEEDBACK.startsWith("https:");
  const query = isPage ? `code=${code}` : `subject=${encodeURIComponent(subject)}&body=${encodeURIComponent(body)}`;
  const href = `${FEEDBACK}${FEEDBACK.includes("?") ? "&" : "?"}${query}`;
  return el(
    "span",
    {},
    el("a", { href, target: isPage && "_blank", rel: "noreferrer" }, t("Report a wrong finding")),
    " ",
    t("(none of your text is sent)"),
  );
}
