// Offers Claude's reading of the note.
import { Panel } from "../claude/panel.js";
import { engine } from "../engine/client.js";
import { t } from "../wording.js";

/** @param {(ticket: number, names: string) => Promise<string | undefined>} onSend Gives what went wrong. */
export function claudeOffer(onSend) {
  /** @type {Panel} */
  const panel = new Panel({
    title: t("A second reading, if you want one"),
    offer: t("Claude, an AI model, may notice what this device missed. It only labels the note and writes none of the reply. You see what would be sent, and decide, first."),
    instructions: "check-in-prompt.html",
    preview: async (names) => ({ ...(await engine.call("checkin.preview", { names })), note: true }),
    send: (ticket) => onSend(ticket, panel.names.value),
    // A reading that came has replaced the offer. After a failure the offer stays, for another try.
    onEnd: (failure) => failure && panel.open().then(() => panel.say(failure, true)),
  });
  return panel.element;
}
