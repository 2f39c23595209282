"""A message, or part of one, as it is sent, with the way back to the person's own text."""

import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter

from ...models import Role
from .masking import Mask, Masker

# Where to cut a long message, best first.
_BREAKS = (re.compile(r"\n\s*"), re.compile(r"[.!?]\s+|[。！？]"), re.compile(r"\s+"))


def compact_json(value: object) -> str:
    """The same text as JavaScript's JSON.stringify gives."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


@dataclass(frozen=True)
class Piece:
    turn: int
    role: Role
    # The whole unmasked message. `start`, `end` and the masks count in it.
    source: str
    start: int
    end: int
    masks: tuple[Mask, ...]

    @classmethod
    def whole(cls, turn: int, role: Role, text: str, masker: Masker) -> "Piece":
        return cls(turn, role, text, 0, len(text), masker.find(text))

    @cached_property
    def text(self) -> str:
        return "".join(label or self.source[start:end] for start, end, label in self._runs())

    @cached_property
    def size(self) -> int:
        """Bytes in a request, with the comma that follows."""
        return len(compact_json(self.as_sent()).encode()) + 1

    def as_sent(self) -> dict[str, object]:
        return {"turn": self.turn, "role": self.role, "text": self.text}

    def part(self, start: int, end: int) -> "Piece":
        """A detail that the cut goes through stays masked on both sides."""
        first = bisect_right(self.masks, start, key=attrgetter("end"))
        last = bisect_left(self.masks, end, key=attrgetter("start"))
        masks = tuple(
            Mask(max(mask.start, start), min(mask.end, end), mask.label) for mask in self.masks[first:last]
        )
        return replace(self, start=start, end=end, masks=masks)

    def halves(self) -> tuple["Piece", "Piece"]:
        length = self.end - self.start
        middle = self.start + length // 2
        breaks = (pattern.search(self.source, middle, middle + length // 4) for pattern in _BREAKS)
        cut = next((found.end() for found in breaks if found), middle)
        return self.part(self.start, cut), self.part(cut, self.end)

    def unmasked_span(self, start: int, end: int) -> tuple[int, int]:
        """Where a span of `text` lies in the message. Touching a label takes in all that it hides."""
        first, last, position = self.start, self.end, 0
        for run_start, run_end, label in self._runs():
            after = position + (len(label) or run_end - run_start)
            if position <= start < after:
                first = run_start if label else run_start + start - position
            if position < end <= after:
                last = run_end if label else run_start + end - position
            position = after
        return first, last

    def _runs(self) -> Iterator[tuple[int, int, str]]:
        """The piece from start to end: masks, and between them plain text with an empty label."""
        position = self.start
        for mask in self.masks:
            yield position, mask.start, ""
            yield mask
            position = mask.end
        yield position, self.end, ""
