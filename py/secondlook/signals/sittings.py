"""Stretches of time in which messages kept coming."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, tzinfo
from typing import NamedTuple

from ..models import Conversation, Turn

GAP = timedelta(minutes=30)
HOUR = timedelta(hours=1)


class Sitting(NamedTuple):
    start: datetime
    end: datetime

    @property
    def hours(self) -> float:
        return (self.end - self.start) / HOUR


def is_believable(time: datetime) -> bool:
    """A time from a broken clock is left out, rather than counted as a sitting decades away."""
    return 2000 <= time.year < 2200


def believable_times(turns: Iterable[Turn]) -> list[datetime]:
    return sorted(turn.time for turn in turns if turn.time and is_believable(turn.time))


def find_sittings(turns: Iterable[Turn]) -> list[Sitting]:
    """From first to last message, split wherever more than 30 minutes pass with none."""
    sittings: list[Sitting] = []
    for time in believable_times(turns):
        if sittings and time - sittings[-1].end <= GAP:
            sittings[-1] = Sitting(sittings[-1].start, time)
        else:
            sittings.append(Sitting(time, time))
    return sittings


def minutes_by_hour(conversations: Iterable[Conversation], zone: tzinfo) -> dict[datetime, float]:
    """Active minutes in each hour of the person's clock, in order. The keys carry no zone.

    Conversations that were open at the same time count once.
    """
    turns_by_clock: dict[tzinfo, list[Turn]] = defaultdict(list)
    for conversation in conversations:
        turns_by_clock[zone if conversation.zone_known else UTC] += conversation.turns
    minutes: dict[datetime, float] = defaultdict(float)
    for clock, turns in turns_by_clock.items():
        for moment, end in find_sittings(turns):
            while True:
                reading = moment.astimezone(clock).replace(tzinfo=None)
                hour = reading.replace(minute=0, second=0, fold=0)
                step = min(hour + HOUR - reading, end - moment)
                minutes[hour] += step.total_seconds() / 60
                moment += step
                if moment >= end:
                    break
    return dict(sorted(minutes.items()))
