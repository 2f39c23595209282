"""Claude's page since 2026: "You said:" or "Claude responded:", a preview, then the message."""

import re

from ...models import Speakers
from ..build import Message
from . import furniture
from .paste import Mark, Paste, cut
from .previews import without_preview

_REPLY_LABELS = ("Claude responded:", "claude responded:", "CLAUDE RESPONDED:", "Claude Responded:")
# Labels may be glued to the text before them, but one that follows a word and a space is part of a sentence.
_LABEL = r"(?i)(?<![a-z,] )(?<![\"“])(?:(you said)|claude responded):"
_GLUED_STAMP = (
    r"(?<=\S)(?:(?:1[0-2]|[1-9]):\d\d\s?[AP]M|(?<=[^\d\s])\d\d:\d\d|(?<=[^\sA-Z])[A-Z][a-z]{2} \d\d?)\Z"
)


def find(text: str) -> Paste | None:
    if not any(label in text for label in _REPLY_LABELS):
        return None
    marks = _marks(text)
    if not any(mark.role == "assistant" for mark in marks):
        return None
    messages = list(cut(text, marks))
    messages[-1] = messages[-1]._replace(text=furniture.without_footer(messages[-1].text))
    speakers = Speakers(user="You", assistant="Claude")
    paste = Paste("Claude paste", [_clean(message) for message in messages], marks[0].start, speakers)
    bot_first = marks[0].role == "assistant"
    furniture.take_opening(paste, text[: marks[0].start], bot_first)
    if bot_first:
        paste.messages[0] = Message("user", _without_stamp(paste.messages[0].text))
    return paste


def _marks(text: str) -> list[Mark]:
    label = re.compile(_LABEL)
    found = []
    for end in re.finditer(r"[dD]:", text):
        if match := label.search(text, max(0, end.end() - len(_REPLY_LABELS[0])), end.end()):
            found.append(Mark("user" if match[1] else "assistant", *match.span()))
    # A label with no preview is only believed where a message of that side is missing.
    marks: list[Mark] = []
    for number, (mark, message) in enumerate(zip(found, cut(text, found), strict=True) if found else ()):
        repeats = number + 1 < len(found) and found[number + 1].role == mark.role
        awaited = not (marks and marks[-1].role == mark.role) and not repeats
        in_line = text[mark.start - 1] == " "
        if (awaited and not in_line) or without_preview(_without_stamp(message.text), glued=True):
            marks.append(mark)
    return marks


def _without_stamp(text: str) -> str:
    body, _, last = text.rpartition("\n")
    if body and re.fullmatch(furniture.STAMP, last.strip(), re.IGNORECASE):
        text = body.rstrip()
    elif stamp := re.compile(_GLUED_STAMP).search(text, max(0, len(text) - 12)):
        text = text[: stamp.start()]
    return text.removesuffix("Show more").rstrip()


def _clean(message: Message) -> Message:
    text = _without_stamp(furniture.without_buttons(message).text)
    return furniture.without_buttons(Message(message.role, without_preview(text, glued=True) or text))
