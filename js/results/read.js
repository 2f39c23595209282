// What was recognised, and the ways to correct it.
import { el } from "../dom.js";
import { t, tn } from "../wording.js";
import { action, checkbox, disclosure, field, textBox, words } from "./parts.js";
import { change, narrow, screen } from "./screen.js";

/** @typedef {import("./types.js").Overview} Overview */

export const swap = () => screen.correct("corrections.swap", {}, t("Corrected, and read again."));

/** @param {Overview} overview */
export async function whatWasRead(overview) {
  const { headline, facts, first_and_last: ends } = overview.summary;
  const several = overview.total > 1;
  return [
    el("h2", {}, t("Read {messages}", { messages: headline })),
    el("p", { class: "facts" }, facts.join(" · ")),
    overview.narrowed && narrowing(overview),
    el(
      "dl",
      { class: "ends" },
      ends.flatMap(([where, excerpt], number) => [
        el("dt", { title: where }, number ? t("message|Last") : t("message|First")),
        el("dd", {}, el("bdi", {}, excerpt.speaker), ": ", el("bdi", {}, excerpt.hidden ? t("(hidden)") : words(excerpt))),
      ]),
    ),
    el(
      "div",
      { class: "asides" },
      (several || overview.dated) && disclosure(several ? t("Choose conversations") : t("Choose a period"), "picker", await (await import("./picker.js")).picker(overview)),
      disclosure(several ? t("Speakers") : t("Speakers and fiction"), "speakers", corrections(overview)),
    ),
  ];
}

/** @param {Overview} overview */
function narrowing({ quotesOutside: [kept, suggested] }) {
  const said = [
    kept > 0 && tn("{count} quote that you kept is outside this view. It stays in the report.", "{count} quotes that you kept are outside this view. They stay in the report.", { count: kept }),
    suggested > 0 && tn("{count} suggested quote is outside this view, and out of the report meanwhile.", "{count} suggested quotes are outside this view, and out of the report meanwhile.", { count: suggested }),
  ].filter(Boolean);
  return el("p", { class: said.length ? "banner" : "muted" }, [...said, ""].join(" "), lookAtAll("all"));
}

/** @param {string} key */
export const lookAtAll = (key) =>
  action(t("Look at all again"), key, () => {
    Object.assign(screen.state.picker, { title: "", since: "", until: "", first: 0 });
    return narrow("narrow", {});
  });

/** @param {Overview} overview */
function corrections({ speakerNames, selected, total, fiction }) {
  const user = textBox("input", "name user", speakerNames.user, { maxlength: 30 });
  const assistant = textBox("input", "name assistant", speakerNames.assistant, { maxlength: 30 });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    change("conversations.rename", { user: user.value, assistant: assistant.value }, t("Renamed."));
  };
  return el(
    "div",
    { class: "card" },
    el(
      "form",
      { class: "fields", onsubmit },
      field(t("Call the person"), user),
      field(t("Call the chatbot"), assistant),
      el(
        "div",
        { class: "actions" },
        el("button", { class: "button", "data-key": "rename" }, t("Rename")),
        action(t("Swap the speakers"), "swap", swap),
      ),
    ),
    total === 1 && fictionSwitch(selected[0], fiction),
  );
}

/** @type {(index: number, fiction: boolean) => HTMLElement} */
export const fictionSwitch = (index, fiction) =>
  checkbox(t("This is fiction: set its findings aside"), `fiction ${index}`, fiction, (checked) =>
    change("conversations.mark_fiction", { index, fiction: checked }, checked ? t("Marked as fiction.") : t("Unmarked.")),
  );
