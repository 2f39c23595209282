"""Claude's page since 2026: "You said:" or "Claude responded:", a preview, then the message."""

import re

from ...models import Speakers
from ...wording import english
from ..build import RawTurn
from . import page_clutter
from .paste import Mark, Paste, cut
from .previews import without_preview

_REPLY_LABELS = ("Claude responded:", "claude responded:", "CLAUDE RESPONDED:", "Claude Responded:")
_LABEL = r"(?i)(?:(you said)|claude responded):"
# Reasoning in mid-reply leaves its summary twice too.
_SUMMARY = r"\n\n((?:[A-Z][a-z]{1,20}(?:ed|ing)|Thought) [^\n]{1,200}+)\n\1(?=\n)"


def find(text: str) -> Paste | None:
    if not any(label in text for label in _REPLY_LABELS):
        return None
    marks, previewed = _marks(text)
    if not any(mark.role == "assistant" for mark in marks) or (not previewed and "ChatGPT said" in text):
        return None
    messages = list(cut(text, marks))
    messages[-1] = messages[-1]._replace(text=page_clutter.without_footer(messages[-1].text))
    speakers = Speakers(user="You", assistant="Claude")
    paste = Paste(
        english("Claude paste"), [_clean(message) for message in messages], marks[0].start, speakers
    )
    bot_first = marks[0].role == "assistant"
    page_clutter.take_opening(paste, text[: marks[0].start], bot_first)
    if bot_first:
        paste.messages[0] = _clean(paste.messages[0])
    return paste


def _marks(text: str) -> tuple[list[Mark], bool]:
    """The labels that are not just words in a message, and whether any was seen to have a preview."""
    label = re.compile(_LABEL)
    found = []
    for colon in re.finditer(r":(?<=[dD]:)", text):
        if match := label.search(text, max(0, colon.end() - len(_REPLY_LABELS[0])), colon.end()):
            found.append(Mark("user" if match[1] else "assistant", *match.span()))
    marks: list[Mark] = []
    previewed = False
    for mark, following in zip(found, [*found[1:], None], strict=False):
        in_turn = mark.role not in (marks and marks[-1].role, following and following.role)
        plausible = in_turn and text[mark.start - 1] not in ' "“'
        if plausible and previewed:
            marks.append(mark)
            continue
        message = _without_stamp(text[mark.end : following.start if following else None].strip())
        has_preview = without_preview(message, glued=True) is not None
        previewed = previewed or has_preview
        if plausible or has_preview:
            marks.append(mark)
    return marks, previewed


def _without_stamp(text: str) -> str:
    body, _, last = text.rpartition("\n")
    on_own_line = body and page_clutter.matches(page_clutter.STAMP, last)
    text = body.rstrip() if on_own_line else _without_glued_stamp(text)
    return text.removesuffix("Show more").rstrip()


def _without_glued_stamp(text: str) -> str:
    starts = range(max(1, len(text) - 24), len(text) - 3)
    bodies = [text[:at] for at in starts if not text[at].islower() and _is_stamp(text[at:])]
    # In "Top 1Top 12:05 PM", the preview shows where the message ends.
    for body in bodies:
        if body[: len(body) // 2] * 2 == body:
            return body
    is_in_sentence = bodies and re.search(r"(?<![.?!])\s\Z|[(~–-]\Z", bodies[0][-2:])
    return bodies[0] if bodies and not is_in_sentence else text


def _is_stamp(text: str) -> bool:
    return not text[0].isspace() and page_clutter.matches(page_clutter.STAMP, text)


def _clean(message: RawTurn) -> RawTurn:
    text = _without_stamp(page_clutter.without_buttons(message).text)
    text = without_preview(text, glued=True) or text
    return RawTurn(message.role, re.sub(_SUMMARY, "\n", text) if message.role == "assistant" else text)
