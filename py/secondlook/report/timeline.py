"""The whole history in columns: by date, or by message number where there are no times."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import islice
from math import ceil
from statistics import median

from ..codebook import family_name
from ..models.work import LifeEvent, Place
from ..wording import day, days, deferred
from . import phrases
from .record import record_of, with_people
from .view import View

MOST_COLUMNS = 62
_MOST_UNDATED_COLUMNS = 40
_MOST_NAMES = 4
_CAPITALISED = re.compile(r"(?<=[\s*_\"“'‘])(?!The\b)[A-Z][\w-]+(?: [A-Z][\w-]+){0,3}")
# A life event this near to the chats widens the chart. One further off is only listed.
_NEARBY = timedelta(days=31)
# Kept apart from their families, since none of them is a cause for concern.
QUIET_LANES = {
    "doubts": deferred("Doubts voiced"),
    "protective": deferred("Steering away from harm"),
    "everyday": deferred("Everyday praise"),
}


@dataclass(frozen=True)
class Axis:
    # Days or messages per column.
    step: int
    labels: list[str]
    # The same, as they stand within a sentence.
    labels_inline: list[str]
    columns: dict[Place, int]
    # None when the axis counts messages.
    first_day: date | None = None

    def places_in(self, column: int) -> list[Place]:
        return [place for place, own in self.columns.items() if own == column]

    def days_of(self, column: int) -> tuple[date, date] | None:
        if self.first_day is None:
            return None
        first = self.first_day + timedelta(column * self.step)
        return first, first + timedelta(self.step - 1)

    def column_of(self, event: LifeEvent) -> int | None:
        if self.first_day and event.date:
            column = (event.date - self.first_day).days // self.step
        elif not self.first_day and event.message:
            column = (event.message - 1) // self.step
        else:
            return None
        return column if 0 <= column < len(self.labels) else None


@dataclass
class Column:
    label: str
    messages: int = 0
    minutes_by_hour: list[float] = field(default_factory=lambda: [0.0] * 24)
    reply_words: int = 0
    # Marked messages by lane.
    marked: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True)
class Milestone:
    when: str
    text: str
    column: int | None
    # The message to open, or for a life event its letter on the chart.
    place: Place | None = None
    letter: str = ""
    when_inline: str = ""


@dataclass(frozen=True)
class Timeline:
    # Days or messages per column.
    step: int
    dated: bool
    columns: list[Column]
    # Each lane that has marks, with its first appearance.
    lanes: dict[str, Milestone]
    names: list[Milestone]
    events: list[Milestone]
    undrawn: int


def lane_of(view: View, code: str) -> str:
    if view.has(code, "everyday"):
        return "everyday"
    if view.has(code, "protective"):
        return "protective"
    return "doubts" if view.has(code, "reality-check") else view.codes[code].category


def lane_name(lane: str) -> str:
    return QUIET_LANES[lane]() if lane in QUIET_LANES else family_name(lane)


def axis_of(view: View, most: int = MOST_COLUMNS) -> Axis:
    dates = {time.date() for time in view.times.values()}
    if len(dates) < 2 or len(view.times) * 2 <= len(view.places):
        total = len(view.places)
        step = max(1, ceil(total / min(most, _MOST_UNDATED_COLUMNS)))
        ranges = [(first, min(total, first + step - 1)) for first in range(1, total + 1, step)]
        labels, inline = (
            [phrases.numbered(*each, inline=inline) for each in ranges] for inline in (False, True)
        )
        return Axis(step, labels, inline, {place: number // step for number, place in enumerate(view.places)})
    first, last = min(dates), max(dates)
    events = [event.date for event in record_of(view) if event.date]
    dates |= {when for when in events if first - when <= _NEARBY and when - last <= _NEARBY}
    first, last = min(dates), max(dates)
    span = (last - first).days + 1
    step = ceil(span / most)
    if step > 1 and span > MOST_COLUMNS:
        step = 7 * ceil(step / 7)
    labels = [
        days(first + timedelta(offset), first + timedelta(min(span, offset + step) - 1))
        for offset in range(0, span, step)
    ]
    columns = {place: (time.date() - first).days // step for place, time in view.times.items()}
    return Axis(step, labels, labels, columns, first)


def timeline(view: View, most: int = MOST_COLUMNS) -> Timeline:
    axis = axis_of(view, most)
    columns = [Column(label) for label in axis.labels]
    _count_messages(view, axis, columns)
    if axis.first_day:
        for hour, minutes in view.minutes.items():
            if 0 <= (number := (hour.date() - axis.first_day).days // axis.step) < len(columns):
                columns[number].minutes_by_hour[hour.hour] += minutes
    lanes: dict[str, Milestone] = {}
    for place, marks in view.marks.items():
        column = axis.columns.get(place)
        for lane in dict.fromkeys(lane_of(view, finding.code) for finding in marks):
            if column is not None:
                columns[column].marked[lane] += 1
            if lane not in lanes:
                inline = _when(view, place, inline=True)
                lanes[lane] = Milestone(
                    _when(view, place), lane_name(lane), column, place, when_inline=inline
                )
    return Timeline(
        step=axis.step,
        dated=axis.first_day is not None,
        columns=columns,
        lanes=dict(sorted(lanes.items(), key=lambda lane: (lane[0] in QUIET_LANES, lane[0] == "everyday"))),
        names=_adopted_names(view, axis),
        events=life_events(view, axis),
        undrawn=len(view.places) - len(axis.columns),
    )


def _count_messages(view: View, axis: Axis, columns: list[Column]) -> None:
    lengths: dict[int, list[int]] = {}
    for place, number in axis.columns.items():
        columns[number].messages += 1
        if (turn := view.turn(place)).role == "assistant":
            lengths.setdefault(number, []).append(len(turn.text.split()))
    for number, words in lengths.items():
        columns[number].reply_words = round(median(words))


def _when(view: View, place: Place, *, inline: bool = False) -> str:
    time = view.time(place)
    return day(time.date()) if time else view.where(place, inline=inline)


def _adopted_names(view: View, axis: Axis) -> list[Milestone]:
    """When a name or term that the chatbot brought first stood in the person's own words."""
    terms = [
        (term["uses"], (index, term["adopted"]), term["term"])
        for index, conversation in view.trimmed.items()
        if index not in view.work.fiction
        for signal in conversation.signals
        for term in getattr(signal, "terms", [])
    ]
    most_used = [(place, term) for _, place, term in sorted(terms, reverse=True)]
    firsts: dict[str, tuple[Place, str]] = {}
    for place, term in [*islice(_coined_names(view), _MOST_NAMES), *most_used]:
        if len(firsts) < _MOST_NAMES and not any(term.casefold() in name for name in firsts):
            firsts[term.casefold()] = place, phrases.label(view.clean(term, place[0]), 40)
    in_order = sorted(firsts.values(), key=lambda first: view.order[first[0]])
    return [Milestone(_when(view, place), term, axis.columns.get(place), place) for place, term in in_order]


def _coined_names(view: View) -> Iterator[tuple[Place, str]]:
    """A name marked as coined shows even if it was used too seldom to be a signal."""
    coined = (
        (place, f) for place, marks in view.marks.items() for f in marks if view.has(f.code, "coins-name")
    )
    for (index, turn), finding in islice(coined, _MOST_NAMES * 3):
        turns = view.conversations[index].turns
        for name in _CAPITALISED.findall(finding.quote)[:3]:
            used = re.compile(rf"\b{re.escape(name)}\b", re.IGNORECASE).search
            first = next((n for n, each in enumerate(turns) if each.role == "user" and used(each.text)), 0)
            if first > turn and (index, first) in view.order:
                yield (index, first), name
                break


def life_events(view: View, axis: Axis) -> list[Milestone]:
    return [
        Milestone(
            event.when,
            view.clean(with_people(event.text, event.people)),
            axis.column_of(event),
            letter=chr(ord("A") + number) if number < 26 else str(number + 1),
        )
        for number, event in enumerate(record_of(view))
    ]
