"""Says where a sign was found, when that is not in a message of the person's."""

from ..models import ConversationReport, LeftOut, Notice
from ..wording import t

_ID = "risk-unattributed"
_MOST = 5


def sign_notices(conversation: ConversationReport) -> list[Notice]:
    elsewhere = [sign for each in conversation.left_out for sign in each.signs]
    in_replies = {
        sign.turn
        for sign in conversation.crisis
        if conversation.turns[sign.turn].role == "assistant"
        and sign.source == "rules"
        and sign not in elsewhere
    }
    messages = [_where(each) for each in conversation.left_out[-_MOST:]] + [
        t(
            "Message {number} is shown as the chatbot's, but it holds words about a crisis "
            "that may be the person's.",
            number=turn + 1,
        )
        for turn in sorted(in_replies)[-_MOST:]
    ]
    return [Notice(id=_ID, message=message) for message in dict.fromkeys(messages)]


def _where(left_out: LeftOut) -> str:
    number = left_out.signs[0].turn + 1
    if left_out.file is None:
        return t("Words about a crisis were typed into the box. They count as the person's newest message.")
    if left_out.line is None:
        return t(
            "There are words about a crisis in {file}, near message {number}, "
            "that were not read as a message. They may be the person's.",
            file=left_out.file,
            number=number,
        )
    return t(
        "There are words about a crisis on line {line} of {file}, near message {number}, "
        "that were not read as a message. They may be the person's.",
        line=left_out.line,
        file=left_out.file,
        number=number,
    )
