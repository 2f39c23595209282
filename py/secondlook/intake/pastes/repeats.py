"""Finds what was pasted again. A chatbot that repeats itself is evidence, so only long copies count."""

from collections import Counter

from ..build import RawTurn
from .proposal import cut
from .scoring import find_labelled

# The more copies there are, the likelier a loop, so the longer each must be.
_CHARACTERS_PER_COPY = 100
_LEAST_MESSAGES = 4
_HEAD = 200


def first_copy(text: str) -> str | None:
    """The start of the text, if all the rest is copies of it."""
    text = text.strip()
    head = text[:_HEAD]
    again = text.find(head, _HEAD, len(text) // 2 + 2 * _HEAD + 50)
    if again < 0:
        return None
    copy, copies = text[:again].rstrip(), text.count(head)
    if len(copy) < _CHARACTERS_PER_COPY * copies or text.replace(copy, "").strip():
        return None
    # One exchange that keeps coming is a loop.
    framed = f"\n{copy}\n"
    reading = find_labelled(framed) if copies > 2 else None
    return None if reading and len(set(cut(framed, reading.marks))) < _LEAST_MESSAGES else copy


def without_overlaps(turns: list[RawTurn]) -> list[RawTurn]:
    """A long chat is copied in several goes, and one may begin before the last ended."""
    counts = Counter(turn.text for turn in turns)
    places: dict[str, int] = {}
    kept: list[RawTurn] = []
    at = compared = 0
    while at < len(turns):
        first = places.setdefault(turns[at].text, len(kept))
        length = len(kept) - first
        if length >= _LEAST_MESSAGES and at >= compared:
            same = _same_for(kept, first, turns, at)
            if same == length and _is_long(kept[first:], counts):
                at += length
                continue
            # No turn is compared twice, which keeps the time linear.
            compared = at + same
        kept.append(turns[at])
        at += 1
    return kept


def _same_for(kept: list[RawTurn], first: int, turns: list[RawTurn], second: int) -> int:
    most = min(len(kept) - first, len(turns) - second)
    return next((step for step in range(most) if kept[first + step] != turns[second + step]), most)


def _is_long(copy: list[RawTurn], counts: Counter[str]) -> bool:
    copies = counts[copy[0].text]
    own = {turn.text for turn in copy if counts[turn.text] <= copies}
    is_varied = copies == 2 or len(own) >= _LEAST_MESSAGES
    return is_varied and sum(map(len, own)) >= _CHARACTERS_PER_COPY * copies
