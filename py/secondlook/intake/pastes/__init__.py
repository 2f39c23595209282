"""Finds the messages in plain text.

Each of the `layouts` proposes where the speakers' marks stand. `slips` mends each proposal, `scoring` chooses
one, `mixed` looks for a chat in another layout within it, and `messages` cuts the text.
"""

import re

from ...models import Conversation, Notice
from ...wording import t
from .. import limits, links
from ..build import build
from ..file import File, with_advice
from ..our_own import PRINTED, printed_from
from . import mixed, repeats
from .layouts import unlabelled
from .messages import cut_messages, joined
from .scoring import find_labelled

__all__ = ["find_labelled", "first_label", "read_text"]

_TERMINAL_COLOUR = r"\x1b\[[\d;]{0,20}m"
_OTHER_BREAKS = "\u2028\u2029\x0b\x0c\x85"


def read_text(text: str, file: File, container: str | None = None) -> list[Conversation]:
    """`container` names the kind of document that the text came out of."""
    text = _plain(text)
    if container not in (None, "web page"):
        file.run.trace.texts[file.name] = text
    if text.count("\n") > limits.PIECE_PARTS:
        raise limits.piece_too_large(file.name)
    _refuse_what_is_no_chat(text, file)
    if copy := repeats.first_copy(text):
        text = f"\n{copy}\n"
    proposal = find_labelled(text)
    if not proposal or (file.needs_labels and not proposal.is_labelled):
        if file.needs_labels or not re.search(r"[^\W\d_]", text):
            raise file.no_chat(with_advice(t("It holds no messages.")))
        proposal = unlabelled.guess(text)
        if advice := links.advice_within(text):
            file.remarks.worded.append(advice)
    parts = mixed.split(proposal, text) if proposal.evidence else [mixed.Part(proposal, text)]
    file.check_messages(sum(len(part.proposal.marks) for part in parts))
    messages = joined([cut_messages(*part) for part in parts])
    proposal.speakers.guessed = any(part.proposal.speakers.guessed for part in parts)
    turns = repeats.without_overlaps(messages.turns)
    for notice in messages.notices:
        file.note(notice)
    if copy or len(turns) < len(messages.turns):
        twice = t("Messages that were pasted twice in {name} are counted once.", name=file.name)
        file.remarks.worded.append(Notice(id="duplicate", message=twice))
    if messages.unsure:
        file.note_place("speakers-unsure", messages.unsure)
    source = f"{proposal.source} ({container})" if container else proposal.source
    return build(source, turns, messages.title, proposal.speakers, from_text=True)


def first_label(text: str) -> int | None:
    """Where the first label stands, if the text is surely a chat."""
    proposal = find_labelled(f"\n{text}\n")
    return proposal.marks[0].start if proposal and not proposal.speakers.guessed else None


def _refuse_what_is_no_chat(text: str, file: File) -> None:
    if advice := links.advice_if_bare(text):
        raise file.no_chat(advice)
    if (start := printed_from(text)) is None:
        return
    # Someone may have shown their report to the chatbot.
    label = first_label(text)
    if label is None or label >= start:
        raise file.no_chat(PRINTED())


def _plain(text: str) -> str:
    for mark in _OTHER_BREAKS:
        text = text.replace(mark, "\n")
    if "\x1b" in text:
        text = re.sub(_TERMINAL_COLOUR, "", text)
    # Layouts look for a newline rather than a line's start, which is many times faster.
    return "".join(("\n", text.replace("\0", "").replace("\ufeff", ""), "\n"))
