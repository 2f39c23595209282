"""Sentences that the page, the paper and the terminal share."""

import re

from ..models.codebook import Code
from ..text.controls import spelled_out
from ..wording import deferred, number, t, tn, translated

NOT_THERAPY = deferred("This is not therapy or diagnosis.")
NOT_AN_ALL_CLEAR = deferred(
    "This reading misses things, so finding nothing is not an all-clear. Nor is a marked passage proof "
    "of harm."
)
PART_ONLY = deferred("This page covers only part of the history that was read.")
HIDDEN = deferred("This reply is hidden, because it may go along with harm to someone.")
HELPLINES = deferred(
    "If someone needs help now: in the US, call or text 988, or text HOME to 741741. "
    "Elsewhere, see findahelpline.com."
)
CONFIDENCE = {
    "uncertain": deferred("uncertain confidence"),
    "low": deferred("low confidence"),
    "medium": deferred("medium confidence"),
    "high": deferred("high confidence"),
}

_AGREEMENT = {
    "high": deferred("Researchers reading the same messages mostly agreed on this pattern (kappa {kappa})."),
    "medium": deferred(
        "Researchers reading the same messages partly agreed on this pattern (kappa {kappa})."
    ),
    "low": deferred("Researchers reading the same messages often differed on this pattern (kappa {kappa})."),
}
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def one_line(words: str) -> str:
    """Fit for a terminal, or for pasting into someone's notes."""
    return spelled_out(re.sub(r"\s+", " ", words))


def message_count(count: int) -> str:
    return tn("{count} message", "{count} messages", count=count)


def numbered(first: int, last: int, *, inline: bool = False) -> str:
    """Messages by their numbers: as a label, or as they stand within a sentence."""
    if first == last:
        return t("message {number}", number=first) if inline else t("Message {number}", number=first)
    if inline:
        return t("messages {first} to {last}", first=first, last=last)
    return t("Messages {first} to {last}", first=first, last=last)


def source_name(source: str) -> str:
    """A report keeps it in English, with any container in brackets: "Claude paste (web page)"."""
    return label(re.sub(r"[^() ][^()]*[^() ]", lambda part: translated(part[0]), source))


def untitled(index: int) -> str:
    return t("Conversation {number}", number=index + 1)


def label(text: str, longest: int = 80) -> str:
    """A title or name, made fit to stand inside a line of ours: short, and unable to reverse it."""
    line = " ".join(_DIRECTION_MARKS.sub("", text[: longest * 4]).split())
    return line if len(line) <= longest else f"{line[: longest - 1]}…"


def agreement(code: Code) -> str:
    """How far the researchers who defined a code agreed on where it applies."""
    if code.kappa is None:
        return t("Nobody has measured how far people agree on this pattern.")
    return _AGREEMENT[code.ceiling](kappa=number(code.kappa, 2))
