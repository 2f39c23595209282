"""Where a conversation's messages begin and whose they are, after the person's corrections."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from ..models import Conversation, Role, Turn
from ..models.work import Span
from .spans import stripped

_BETWEEN = "\n\n"


class Cut(NamedTuple):
    start: int
    end: int
    role: Role


class Layout:
    """The messages as read, end to end, are one text. Corrections only move the cuts in it."""

    def __init__(self, as_read: Conversation) -> None:
        self.as_read = as_read
        self.starts = list(accumulate((len(turn.text) + len(_BETWEEN) for turn in as_read.turns), initial=0))
        self.starts.pop()
        self.cuts = [
            Cut(start, start + len(turn.text), turn.role)
            for start, turn in zip(self.starts, as_read.turns, strict=True)
        ]
        self.swapped = as_read.speakers.swapped

    @cached_property
    def _text(self) -> str:
        return _BETWEEN.join(turn.text for turn in self.as_read.turns)

    def same_as(self, other: "Layout") -> bool:
        return (self.cuts, self.swapped) == (other.cuts, other.swapped)

    def turn_at(self, offset: int) -> int:
        return max(0, bisect_right(self.cuts, offset, key=lambda cut: cut.start) - 1)

    def source_at(self, offset: int) -> int:
        """The message as read that holds an offset."""
        return bisect_right(self.starts, offset) - 1

    def spans(self, start: int, end: int) -> Iterator[tuple[int, Span]]:
        """The turns that a run of the text falls in, with its part of each."""
        for turn in range(self.turn_at(start), self.turn_at(end) + 1):
            cut = self.cuts[turn]
            low, high = max(start, cut.start), min(end, cut.end)
            if low < high or low == high == start == end:
                yield turn, (low - cut.start, high - cut.start)

    def turns(self) -> list[Turn]:
        read = self.as_read.turns
        return [
            Turn(role=role, text=self._text[start:end], time=read[self.source_at(start)].time)
            for start, end, role in self.cuts
        ]

    def swap(self, swapped: bool) -> None:
        if swapped != self.swapped:
            self.swapped = swapped
            self.cuts = [
                cut._replace(role="user" if cut.role == "assistant" else "assistant") for cut in self.cuts
            ]

    def reassign(self, offset: int, role: Role) -> None:
        turn = self.turn_at(offset)
        self.cuts[turn] = self.cuts[turn]._replace(role=role)

    def split(self, offset: int, role: Role) -> None:
        turn = self.turn_at(offset)
        cut = self.cuts[turn]
        before, after = stripped(self._text, (cut.start, offset)), stripped(self._text, (offset, cut.end))
        if before[0] < before[1] and after[0] < after[1]:
            self.cuts[turn : turn + 1] = [cut._replace(end=before[1]), Cut(after[0], cut.end, role)]

    def join(self, offset: int) -> None:
        turn = self.turn_at(offset)
        if turn and self.cuts[turn].start == offset:
            self.cuts[turn - 1 : turn + 1] = [self.cuts[turn - 1]._replace(end=self.cuts[turn].end)]
