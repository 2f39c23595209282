"""How much time a conversation took, and when."""

from collections.abc import Iterable
from datetime import date, tzinfo
from itertools import groupby
from typing import Literal

from ..models import Conversation, Signal
from ..wording import duration, joined, t, tn
from .sittings import believable_times, find_sittings, minutes_by_hour

# One conversation, all those in view, or those of them that have times.
Subject = Literal["one", "all", "timed"]

NIGHT = range(0, 5)


def time_density(conversation: Conversation, zone: tzinfo, subject: Subject = "one") -> Signal | None:
    turns = conversation.turns
    timed = len(believable_times(turns))
    # Half is enough, because some exports time only the person's side.
    if timed < 2 or timed * 2 < len(turns):
        return None
    sittings = find_sittings(turns)
    minutes = minutes_by_hour([conversation], zone)
    active = sum(sitting.hours for sitting in sittings)
    longest = max(sitting.hours for sitting in sittings)
    night = sum(spent for hour, spent in minutes.items() if hour.hour in NIGHT) / 60
    running = _longest_run({hour.date() for hour in minutes})

    sentences = [_opening(subject, duration(active), len(sittings))]
    if len(sittings) > 1:
        sentences.append(t("The longest lasted {time}.", time=duration(longest)))
    if round(night * 60):
        clock = str(zone) if conversation.zone_known else t("by the file's clock")
        sentences.append(
            t(
                "Of that time, {time} fell between midnight and 5 am ({zone}).",
                time=duration(night),
                zone=clock,
            )
        )
    # One sitting across midnight is not a habit.
    if running > 1 and len(sittings) > 1:
        sentences.append(
            tn(
                "There were messages on {count} day.",
                "There were messages on {count} days running.",
                count=running,
            )
        )
    return Signal.of(
        "time-density",
        joined(sentences),
        active_hours=round(active, 2),
        sittings=len(sittings),
        longest_sitting_hours=round(longest, 2),
        night_hours=round(night, 2),
        days_running=running,
    )


def _opening(subject: Subject, time: str, sittings: int) -> str:
    if subject == "all":
        return tn(
            "These conversations were active for {time}, in {count} sitting.",
            "These conversations were active for {time}, in {count} sittings.",
            time=time,
            count=sittings,
        )
    if subject == "timed":
        return tn(
            "The conversations with times were active for {time}, in {count} sitting.",
            "The conversations with times were active for {time}, in {count} sittings.",
            time=time,
            count=sittings,
        )
    return tn(
        "This conversation was active for {time}, in {count} sitting.",
        "This conversation was active for {time}, in {count} sittings.",
        time=time,
        count=sittings,
    )


def _longest_run(days: Iterable[date]) -> int:
    runs = groupby(day.toordinal() - place for place, day in enumerate(sorted(days)))
    return max(len(list(run)) for _, run in runs)
