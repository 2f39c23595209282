"""The conversation itself, a page at a time, with search and filters."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..models import Finding
from ..models.work import OwnMark, Place, Stretch
from ..work.spans import overlap
from .excerpts import Excerpt, cut, marked_spans, with_pieces
from .timeline import MOST_COLUMNS, axis_of, lane_of
from .view import View, loose_pattern

PAGE = 20
# A longer message is shown in several parts, so that no page is ever large.
_PART = 3000
_SPACE = re.compile(r"\s")


class Part(NamedTuple):
    place: Place
    start: int
    end: int


@dataclass(frozen=True)
class Filters:
    query: str = ""
    # "all", "marked", a role, a lane of the timeline, or a code.
    show: str = "all"
    # A column of the timeline, when it is drawn with at most so many.
    period: int | None = None
    columns: int = MOST_COLUMNS


@dataclass(frozen=True)
class Row:
    index: int
    when: str
    # Set on the first row of a page, and wherever another conversation begins.
    title: str | None
    fiction: bool
    continued: bool
    excerpt: Excerpt
    stretch: Stretch


class Transcript:
    def __init__(self, view: View, filters: Filters) -> None:
        self.view, self.filters = view, filters
        query = filters.query.strip()[:200]
        self._query = re.compile(loose_pattern(query), re.IGNORECASE) if query else None
        self._overlap = len(query) - 1
        places = (
            view.places
            if filters.period is None
            else axis_of(view, filters.columns).places_in(filters.period)
        )
        self.parts = [part for place in places for part in self._parts_of(place) if self._passes(part)]

    @cached_property
    def stops(self) -> list[int]:
        """The parts that next and previous lead to: search hits, or else marked passages."""
        found = self._has_hit if self._query else self._is_marked
        return [index for index, part in enumerate(self.parts) if found(part)]

    def step(self, at: int, direction: int) -> int:
        """The stop after or before a part, wrapping round. Direction 0 gives the first stop."""
        if not self.stops:
            return max(at, 0)
        number = bisect_left(self.stops, at) - 1 if direction < 0 else bisect_right(self.stops, at)
        return self.stops[number % len(self.stops) if direction else 0]

    def find(self, place: Place) -> int:
        """The first marked part of a message, or else its first part."""
        own = [index for index, part in enumerate(self.parts) if part.place == place]
        return next((index for index in own if self._is_marked(self.parts[index])), own[0] if own else 0)

    def rows(self, first: int) -> list[Row]:
        view, rows, previous = self.view, [], None
        for index, part in enumerate(self.parts[first : first + PAGE], first):
            conversation = part.place[0]
            title = view.title(conversation) if conversation != previous else None
            fiction = conversation in view.work.fiction
            when, length = view.when(part.place), len(view.turn(part.place).text)
            stretch = Stretch(part.place, (part.start, length if view.is_hidden(part.place) else part.end))
            rows.append(Row(index, when, title, fiction, part.start > 0, self._excerpt(part), stretch))
            previous = conversation
        return rows

    def _excerpt(self, part: Part) -> Excerpt:
        text, marks = self.view.text(part.place), self._marks(part)
        found = self._query.finditer(text, part.start, part.end + self._overlap) if self._query else ()
        own = self._own_marks(part)
        spans = marked_spans(marks, own)
        pieces = cut(self.view, part.place, (part.start, part.end), spans, [hit.span() for hit in found])
        return with_pieces(self.view, part.place, pieces, marks, own)

    def _parts_of(self, place: Place) -> list[Part]:
        text, parts, start = self.view.text(place), [], 0
        while len(text) - start > _PART + 200:
            space = _SPACE.search(text, start + _PART, start + _PART + 100)
            parts.append(Part(place, start, start := space.end() if space else start + _PART))
        return [*parts, Part(place, start, len(text))]

    def _marks(self, part: Part) -> list[Finding]:
        marks = self.view.marks.get(part.place, [])
        if self.view.is_hidden(part.place):
            return marks
        # A quote is far shorter than a part, so only findings that start nearby can reach into this one.
        low = bisect_left(marks, part.start - _PART, key=lambda finding: finding.start)
        high = bisect_left(marks, part.end, key=lambda finding: finding.start)
        return [finding for finding in marks[low:high] if finding.end > part.start]

    def _own_marks(self, part: Part) -> list[OwnMark]:
        hidden, marks = self.view.is_hidden(part.place), self.view.own_marks.get(part.place, [])
        return [mark for mark in marks if hidden or overlap(mark.stretch.span, (part.start, part.end))]

    def _is_marked(self, part: Part) -> bool:
        return bool(self._marks(part) or self._own_marks(part))

    def _has_hit(self, part: Part) -> bool:
        text = self.view.text(part.place)
        return bool(self._query and self._query.search(text, part.start, part.end + self._overlap))

    def _passes(self, part: Part) -> bool:
        show = self.filters.show
        if show in ("all", "user", "assistant"):
            return show in ("all", self.view.turn(part.place).role)
        if show == "marked":
            return self._is_marked(part)
        return any(show in (finding.code, lane_of(self.view, finding.code)) for finding in self._marks(part))
