"""Finds the messages in plain text. Each layout has a module with `find(text) -> Paste | None`."""

import re
from collections.abc import Callable

from ...models import Conversation
from ...wording import t
from .. import limits
from ..build import build
from ..file import File, with_advice
from . import character_ai, claude, claude_2025, markdown, said, typed, unlabelled
from .paste import Paste

# The most exact marks come first: once a site's own labels are found, "User:" is ordinary text.
_LAYOUTS: tuple[Callable[[str], Paste | None], ...] = (
    markdown.find_headings,
    markdown.find_numbered,
    claude.find,
    said.find,
    character_ai.find,
    claude_2025.find,
    typed.find_with_colons,
    typed.find_on_own_lines,
    typed.find_in_other_shapes,
)
_TERMINAL_COLOUR = r"\x1b\[[\d;]{0,20}m"
_OTHER_BREAKS = "\u2028\u2029\x0b\x0c\x85"


def read_text(text: str, file: File, container: str | None = None) -> list[Conversation]:
    """`container` names the kind of document that the text came out of."""
    text = _plain(text)
    if container not in (None, "web page"):
        file.run.trace.texts[file.name] = text
    if text.count("\n") > limits.PIECE_PARTS:
        raise limits.piece_too_large(file.name)
    paste = find_labelled(text)
    if not paste:
        if file.needs_labels or not re.search(r"[^\W\d_]", text):
            raise file.no_chat(with_advice(t("It holds no messages.")))
        paste = unlabelled.split(text)
    for notice in paste.notices:
        file.note(notice)
    source = f"{paste.source} ({container})" if container else paste.source
    return build(source, paste.messages, paste.title, paste.speakers, from_text=True)


def _plain(text: str) -> str:
    for mark in _OTHER_BREAKS:
        text = text.replace(mark, "\n")
    if "\x1b" in text:
        text = re.sub(_TERMINAL_COLOUR, "", text)
    # Layouts look for a newline rather than a line's start, which is many times faster.
    return "\n" + text.replace("\0", "").replace("\ufeff", "") + "\n"


def find_labelled(text: str) -> Paste | None:
    for place, find in enumerate(_LAYOUTS):
        if paste := find(text):
            return _enclosing(paste, text, place) or paste
    return None


def _enclosing(paste: Paste, text: str, place: int) -> Paste | None:
    """A longer chat that began before these labels did, and so only quotes them."""
    for find in _LAYOUTS[place + 1 :]:
        opening = find(text[: paste.start] + "\n")
        whole = opening and not opening.speakers.guessed and find(text)
        if opening and whole and whole.two_sided and len(whole.messages) > len(paste.messages):
            goes_on_after = len(whole.messages[-1].text) < len(paste.messages[-1].text)
            if goes_on_after or (opening.two_sided and len(opening.messages) > len(paste.messages)):
                return whole
    return None
