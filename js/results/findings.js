// Every finding, by pattern, in order or by confidence, a few at a time.
import { el } from "../dom.js";
import { engine } from "../engine/client.js";
import { count } from "../wording.js";
import { action, disclosure, options, pager, quotation, quoteToggle } from "./parts.js";
import { change, guarded, openMessages, replace, screen } from "./screen.js";

/** @typedef {import("./types.js").Card} Card */
/** @typedef {import("./types.js").CardList} CardList */

/** @type {[string, string][]} */
const SORTS = [["pattern", "By pattern"], ["order", "In order"], ["confidence", "By confidence"]];
/** @type {Record<string, string>} */
const RELIABILITY = {
  good: "This device reads it fairly reliably.",
  fair: "This device misses some of these, and marks some wrongly.",
  poor: "This device reads it poorly.",
  "not measured": "How well this device reads it has not been measured.",
};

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
  const sort = el("select", { "aria-label": "Sort the findings", "data-key": "sort" }, options(SORTS, state.sort));
  sort.addEventListener("change", () => {
    Object.assign(state, { sort: sort.value, shown: {} });
    guarded(draw);
  });
  return el("section", { class: "findings" }, el("header", {}, el("h2", {}, "All findings"), sort), lists);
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
        ? action(`Show ${(total - 1).toLocaleString("en")} more`, `more ${code}`, () => turnPage(code, 0))
        : pager(list, code, (first) => turnPage(code, first)),
    ),
  );
}

/** @type {(pattern: import("./types.js").Pattern, reliability: string) => HTMLElement} */
function explanation(pattern, reliability) {
  return el(
    "div",
    { class: "explanation" },
    el("h4", {}, pattern.name, pattern.messages > 1 && el("span", {}, ` ${count(pattern.messages, "message")}`)),
    [pattern.why, pattern.fact, ""].join(" "),
    disclosure(
      "More",
      `about ${pattern.code}`,
      el("p", {}, el("b", {}, "What it is. "), pattern.definition),
      pattern.cause && el("p", {}, el("b", {}, "Why it happens. "), pattern.cause),
      el("p", {}, el("b", {}, "How sure it is. "), `${pattern.agreement} ${RELIABILITY[reliability]}`),
      el("p", {}, wrongFindingLink(pattern.code)),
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
    change("results.dismiss", { place: excerpt.place, code, dismissed }, dismissed ? "Dismissed." : "Restored.");
  if (finding.dismissed) {
    const undo = action("Undo", key, dismiss(false));
    return el("p", { class: "finding meta" }, el("span", {}, `Dismissed: ${name}.`), undo, wrongFindingLink(code));
  }
  const details = [
    finding.reason !== why && finding.reason,
    finding.corroborated && "Two codebooks mark this passage.",
    finding.by_claude && "Read by Claude.",
    repeats > 0 && `The same words are in ${count(repeats, "later message")}.`,
  ];
  return el(
    "article",
    { class: "finding", "data-code": code },
    why === undefined ? el("h3", {}, name) : el("p", { class: "visually-hidden" }, name),
    quotation(excerpt),
    el("p", { class: "reason" }, el("span", { class: "confidence" }, confidence === "uncertain" ? "uncertain" : `${confidence} confidence`), ` ${details.filter(Boolean).join(" ")}`),
    el(
      "p",
      { class: "meta" },
      el("bdi", { class: why === undefined ? null : "visually-hidden" }, excerpt.speaker),
      action(where, `open ${key}`, () => openMessages({ place: excerpt.place })),
      quoteToggle(excerpt.place),
      action("Dismiss", key, dismiss(true)),
    ),
  );
}

/**
 * It carries the code, and nothing of the conversation.
 * @param {string} code
 */
function wrongFindingLink(code) {
  const address = document.querySelector('meta[name="feedback-address"]')?.getAttribute("content");
  const body = `Second Look marked a passage wrongly as ${code}. No text of the conversation is included.`;
  const isPage = address?.startsWith("https:");
  const query = isPage ? `code=${code}` : `subject=${encodeURIComponent(`Wrong finding: ${code}`)}&body=${encodeURIComponent(body)}`;
  const href = `${address || "mailto:"}${address?.includes("?") ? "&" : "?"}${query}`;
  return el(
    "span",
    {},
    el("a", { href, target: isPage && "_blank", rel: "noreferrer" }, "Report a wrong finding"),
    address ? " (none of your text is sent)" : " (an email draft without your text; this site has no address to fill in)",
  );
}
