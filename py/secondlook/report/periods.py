"""Two periods side by side, in counts and hours. Nothing says which is better."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date, timedelta

from ..signals.time_density import NIGHT
from ..wording import days, duration, number, t
from .disclosures import disclosures
from .view import View

Period = tuple[date, date]


@dataclass(frozen=True)
class Comparison:
    periods: list[Period]
    headings: list[str]
    # Each a name, then a cell for each period.
    rows: list[list[str]]


def halves(view: View) -> list[Period]:
    """Two periods of one length that end with the last message. None if all is of one day."""
    dates = [time.date() for time in view.times.values()]
    length = timedelta(((max(dates) - min(dates)).days + 2) // 2) if dates else timedelta()
    if len(set(dates)) < 2:
        return []
    last, day = max(dates), timedelta(1)
    return [(last - 2 * length + day, last - length), (last - length + day, last)]


def without_period(view: View) -> View:
    return replace(view, work=replace(view.work, since=None, until=None))


def compare(view: View, periods: list[Period]) -> Comparison:
    views = [replace(view, work=replace(view.work, since=since, until=until)) for since, until in periods]
    facts = [_facts(each, period) for each, period in zip(views, periods, strict=True)]
    marked = [
        Counter(code for marks in each.marks.values() for code in {mark.code for mark in marks})
        for each in views
    ]
    rows = [[name, *(each[name] for each in facts)] for name in facts[0]]
    rows += [
        [view.name(code), *(number(each[code]) for each in marked)]
        for code in view.codes
        if any(code in each for each in marked)
    ]
    return Comparison(periods, [days(*period) for period in periods], rows)


def _facts(view: View, period: Period) -> dict[str, str]:
    at_night = sum(spent for hour, spent in view.minutes.items() if hour.hour in NIGHT)
    used = len({time.date() for time in view.times.values()})
    return {
        t("Days with messages"): t("{used} of {days}", used=used, days=(period[1] - period[0]).days + 1),
        t("Messages"): number(len(view.places)),
        t("Time spent"): _time(sum(view.minutes.values())),
        t("Of that, from midnight to 5 am"): _time(at_night),
        t("Words about a crisis"): number(len({each.place for each in disclosures(view)})),
    }


def _time(minutes: float) -> str:
    return duration(minutes / 60) if round(minutes) else number(0)
