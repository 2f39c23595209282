// Who gets the text and for how long. Every preview shows this before anything is sent.
import { el } from "../dom.js";

document.head.append(el("link", { rel: "stylesheet", href: new URL("claude.css", import.meta.url).href }));

const FACTS = [
  ["Who gets it", "Anthropic, the US company that makes Claude. It goes there through this site's server."],
  [
    "How long it is kept",
    "Anthropic may keep it for up to 30 days, or up to 2 years if its safety checks flag it, which talk of harm " +
      "could cause. It says it does not train on it. This site stores and logs none of it.",
  ],
];

export function recipientNote() {
  const facts = FACTS.flatMap(([term, fact]) => [el("dt", {}, term), el("dd", {}, fact)]);
  return el("dl", { class: "claude-facts" }, facts);
}
