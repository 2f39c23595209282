"""Finds what was pasted twice. A chatbot that repeats itself is evidence, so only long copies count."""

from collections import Counter

from ..build import RawTurn

_LEAST_CHARACTERS = 200
_LEAST_MESSAGES = 4


def first_copy(text: str) -> str | None:
    """Half of the text, if its other half is the same."""
    text = text.strip()
    head = text[:_LEAST_CHARACTERS]
    # The copies are as long as each other, whatever space lies between them.
    middle = (len(text) + 1) // 2
    start = text.find(head, middle, middle + _LEAST_CHARACTERS + 50)
    if start < _LEAST_CHARACTERS or text[:start].rstrip() != text[start:]:
        return None
    return text[:start] if text.count(head) == 2 else None


def without_overlaps(turns: list[RawTurn]) -> list[RawTurn]:
    """A long chat is copied in several goes, and one may begin before the last ended."""
    counts = Counter(turn.text for turn in turns)
    places: dict[str, int] = {}
    kept: list[RawTurn] = []
    at = 0
    while at < len(turns):
        first = places.setdefault(turns[at].text, at)
        length = at - first
        if length >= _LEAST_MESSAGES and _is_copy(turns, first, at, counts):
            at += length
        else:
            kept.append(turns[at])
            at += 1
    return kept


def _is_copy(turns: list[RawTurn], first: int, second: int, counts: Counter[str]) -> bool:
    length = second - first
    if (
        second + length > len(turns)
        or counts[turns[first].text] > 2
        or turns[second - 1] != turns[second + length - 1]
    ):
        return False
    if any(turns[first + step] != turns[second + step] for step in range(length)):
        return False
    return sum(len(turn.text) for turn in turns[first:second] if counts[turn.text] == 2) >= _LEAST_CHARACTERS
