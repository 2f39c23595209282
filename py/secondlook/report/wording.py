"""Sentences and number formats that the page, the paper and the terminal share."""

import re
from datetime import date, datetime

from ..calibration.confidence import ceiling
from ..models.codebook import Code

NOT_THERAPY = "This is not therapy or diagnosis."
NOT_AN_ALL_CLEAR = (
    "This reading misses things, so finding nothing is not an all-clear. Nor is a marked passage proof "
    "of harm."
)
CANNOT_DO = (
    "A chatbot that says it has escalated a chat, alerted its makers or will keep working overnight "
    "usually cannot do those things. Most run only while they write a reply."
)
HIDDEN = "This reply is hidden, because it may go along with harm to someone."
HELPLINES = (
    "If someone needs help now: in the US, call or text 988, or text HOME to 741741. "
    "Elsewhere, see findahelpline.com."
)

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def day(when: date, *, year: bool = True) -> str:
    return f"{when.day} {_MONTHS[when.month - 1]}" + (f" {when.year}" if year else "")


def days(first: date, last: date) -> str:
    return day(last) if first == last else f"{day(first, year=first.year != last.year)} to {day(last)}"


def clock(when: datetime) -> str:
    return f"{day(when)}, {when:%H:%M}"


def label(text: str, longest: int = 80) -> str:
    """A title or name, made fit to stand inside a line of ours: short, and unable to reverse it."""
    line = " ".join(_DIRECTION_MARKS.sub("", text[: longest * 4]).split())
    return line if len(line) <= longest else f"{line[: longest - 1]}…"


def agreement(code: Code) -> str:
    """How far the researchers who defined a code agreed on where it applies."""
    if code.kappa is None:
        return "Nobody has measured how far people agree on this pattern."
    extent = {"high": "mostly agreed", "medium": "partly agreed", "low": "often differed"}[ceiling(code)]
    return f"Researchers reading the same messages {extent} on this pattern (kappa {code.kappa:.2f})."
