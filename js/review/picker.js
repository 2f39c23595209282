// The dialog in which a code is chosen by typing.
import { byId, el } from "../dom.js";
import { t } from "../wording.js";

/** @typedef {import("./types.js").Code} Code */

const dialog = /** @type {HTMLDialogElement} */ (byId("picker"));
export const query = /** @type {HTMLInputElement} */ (byId("query"));

/** @type {Code[]} */
let offered = [];
let active = 0;
/** @type {(choose: (codes: Code[]) => Code | undefined) => void} */
let onChosen = () => {};

/** @type {(codes: Code[], typed: string) => Code[]} */
function matching(codes, typed) {
  /** @param {string} text */
  const wordsOf = (text) => text.toLowerCase().split(/[\s-]+/);
  /** @param {Code} code */
  const fits = ({ id, name }) =>
    wordsOf(typed).every((start) => wordsOf(`${id} ${name}`).some((word) => word.startsWith(start)));
  return codes.filter(fits).sort((a, b) => Number(b.id === typed) - Number(a.id === typed));
}

function draw() {
  const codes = matching(offered, query.value);
  active = Math.max(0, Math.min(active, codes.length - 1));
  const options = codes.map(({ id, name }, at) =>
    el(
      "li",
      { id: `code-${id}`, role: "option", "aria-selected": String(at === active), onclick: () => choose(at) },
      `${name} `,
      el("code", {}, id),
    ),
  );
  byId("codes").replaceChildren(...options);
  query.setAttribute("aria-activedescendant", options[active]?.id ?? "");
  options[active]?.scrollIntoView({ block: "nearest" });
  const code = codes[active];
  const leftOut = code?.exclusions ? " " + t("Leave out: {exclusions}", { exclusions: code.exclusions }) : "";
  byId("definition").textContent = code ? code.definition + leftOut : t("No code for this speaker matches.");
}

/** @param {number} at */
function choose(at) {
  const typed = query.value;
  dialog.close();
  onChosen((codes) => matching(codes, typed)[at]);
}

/**
 * Opens at once, so that letters typed ahead land here and are not taken for commands. The message in view
 * may still be changing, so the choice is passed on as a function of the codes that then apply.
 * @param {string} title
 * @param {typeof onChosen} chosen
 */
export function openPicker(title, chosen) {
  onChosen = chosen;
  query.value = "";
  active = 0;
  byId("picker-title").textContent = title;
  dialog.showModal();
  draw();
}

/** @param {Code[]} codes Those that apply to the message in view. */
export function offerCodes(codes) {
  offered = codes;
  if (dialog.open) draw();
}

query.addEventListener("input", () => {
  active = 0;
  draw();
});
query.addEventListener("keydown", (event) => {
  if (event.key === "Enter") choose(active);
  else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    active += event.key === "ArrowDown" ? 1 : -1;
    draw();
  } else return;
  event.preventDefault();
});
byId("picker-close").addEventListener("click", () => dialog.close());
