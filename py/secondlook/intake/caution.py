"""What the person should know about a conversation before trusting its findings."""

from ..models import Conversation, Notice
from ..wording import t


def cautions(conversation: Conversation) -> list[Notice]:
    """What the person should know about one conversation: one-sided, or guessed speakers."""
    notices = []
    if conversation.speakers.guessed:
        message = t("Who said what is a guess. If it is the wrong way round, swap the speakers.")
        notices.append(Notice(id="speakers-guessed", message=message))
    if len(roles := {turn.role for turn in conversation.turns}) == 1:
        if "user" in roles:
            message = t("Only the person's side was found. Patterns on the other side cannot show.")
        else:
            message = t("Only the chatbot's side was found. Patterns on the other side cannot show.")
        notices.append(Notice(id="one-sided", message=message))
    return notices
