"""Finds the speakers' names that some apps write above each message."""

import re
from collections import Counter
from dataclasses import dataclass

from ...models import Role
from ..build import other
from ..roles import plain_role
from .picture import Line, difference, is_colourful

_BADGE = r"(?i)(?:^| )\W?c[.,]? ?a[il1]\W?$"
_TRAILING_TIME = r"(?i) \d\d?[:.]\d\d(?: ?[ap]m)?$"


@dataclass
class Name:
    text: str
    role: Role | None


def names_in(lines: list[Line], title: str | None) -> dict[int, Name]:
    """By the number of the line that holds each."""
    texts = [re.sub(_TRAILING_TIME, "", line.text) for line in lines]
    counts = Counter(text.lower() for text in texts)
    names = {}
    for number, text in enumerate(texts):
        if re.search(_BADGE, text) and len(text) < 50:
            names[number] = Name(re.sub(_BADGE, "", text), "assistant")
            if number and not names[number].text and lines[number].is_level_with(lines[number - 1]):
                names[number - 1] = Name(texts[number - 1], "assistant")
    badged = {round(lines[number].box.left) for number in names}
    names_bot = bool(badged or counts[(title or "").lower()])
    for number, text in enumerate(texts[:-1]):
        if number in names or not _may_be_name(text, lines, number):
            continue
        line, below = lines[number], lines[number + 1]
        role = plain_role(text) or ("assistant" if title and text.lower() == title.lower() else None)
        is_repeated = counts[text.lower()] > 1
        is_tinted = is_colourful(line.ink) and not is_colourful(below.ink)
        like_the_bots = not below.bubble and round(line.box.left) in badged
        if (
            role
            or (is_tinted and (below.stripe or is_repeated))
            or (not line.bubble and _sits_on_bubble(line, below) and (is_repeated or names_bot))
            or (like_the_bots and (is_repeated or below.runs_on_from(line)))
        ):
            names[number] = Name(text, role)
    # With one side named for certain, any other name is the other side's.
    if len(known := {name.role for name in names.values() if name.role}) == 1:
        (side,) = known
        same = {name.text.lower() for name in names.values() if name.role}
        for name in names.values():
            name.role = name.role or (side if name.text.lower() in same else other(side))
    return names


def _may_be_name(text: str, lines: list[Line], number: int) -> bool:
    line, below = lines[number], lines[number + 1]
    if len(text) > 30 or text.count(" ") > 3 or text[-1] in ".,?!:…" or line.stripe:
        return False
    if not 0.6 < below.box.middle - line.box.middle < 3.5:
        return False
    if line.bubble:
        return line.bubble.bottom > below.box.middle and difference(line.ink, below.ink) > 60
    above = lines[number - 1]
    return not (number and line.runs_on_from(above) and difference(line.ink, above.ink) < 60)


def _sits_on_bubble(line: Line, below: Line) -> bool:
    if not below.bubble:
        return False
    return min(abs(line.box.left - below.bubble.left), abs(line.box.right - below.bubble.right)) < 3
