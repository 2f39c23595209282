// Accepted people in a ring around the person and the chatbot. Where someone stands says nothing about them.
import { el } from "../../dom.js";
import { t } from "../../wording.js";
import { build } from "../parts.js";

/** @typedef {{id: string, labels: string[], period: string, counts: {user: number, assistant: number}}} Person */

// Columns and rows of a grid of three by three, in the order in which they fill.
const SEATS = [[0, 0], [2, 0], [0, 2], [2, 2], [1, 0], [1, 2], [0, 1], [2, 1]];
// Where the two stand in the middle cell.
const MIDDLE = { user: 1.28, assistant: 1.72 };

/** @param {Person} person */
export const nameOf = ({ labels }) => labels.join(" · ");

/**
 * One ring for every eight people.
 * @param {Person[]} people
 * @param {Person | undefined} chosen
 * @param {(id: string) => unknown} choose
 */
export function diagrams(people, chosen, choose) {
  const rings = [];
  for (let first = 0; first < people.length; first += SEATS.length) rings.push(ring(people.slice(first, first + SEATS.length), chosen, choose));
  return [...rings, people.length > 0 && el("p", { class: "muted" }, t("A line joins each person to whoever mentioned them. Choose one to read what was said."))];
}

/** @type {(role: keyof typeof MIDDLE, seat: number) => string} */
function line(role, seat) {
  const [x, y] = SEATS[seat].map((at) => at + 0.5);
  // Straight, it would pass behind the other of the two and seem to be theirs.
  const blocked = x === 1.5 && y > 1.5 === (role === "user");
  return `M1.5 ${MIDDLE[role]}${blocked ? `Q${role === "user" ? 2.6 : 0.4} 1.5 ` : "L"}${x} ${y}`;
}

/** @type {(people: Person[], chosen: Person | undefined, choose: (id: string) => unknown) => HTMLElement} */
function ring(people, chosen, choose) {
  const lines = people.flatMap(({ counts }, seat) => {
    const speakers = /** @type {const} */ (["user", "assistant"]).filter((role) => counts[role]);
    return speakers.map((role) => ["path", { class: role, d: line(role, seat) }, []]);
  });
  const seats = people.map((person, seat) => {
    const attributes = { type: "button", "data-key": `seat ${person.id}`, "aria-pressed": String(person === chosen), onclick: () => choose(person.id) };
    const button = el("button", attributes, el("bdi", {}, nameOf(person)), el("small", {}, person.period));
    button.style.gridArea = `${SEATS[seat][1] + 1} / ${SEATS[seat][0] + 1}`;
    return button;
  });
  return el(
    "div",
    { class: "ring" },
    build(["svg", { viewBox: "0 0 3 3", preserveAspectRatio: "none", "aria-hidden": "true" }, lines]),
    el("div", { class: "middle" }, el("b", { class: "user" }, t("You")), el("b", { class: "assistant" }, t("Chatbot"))),
    seats,
  );
}
