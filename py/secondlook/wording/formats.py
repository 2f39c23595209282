"""Dates, lengths of time and lists, as a sentence would give them."""

from collections.abc import Sequence
from datetime import date, datetime

from .messages import deferred, joined, t, tn

_MONTHS = (
    deferred("month|Jan"),
    deferred("month|Feb"),
    deferred("month|Mar"),
    deferred("month|Apr"),
    deferred("month|May"),
    deferred("month|Jun"),
    deferred("month|Jul"),
    deferred("month|Aug"),
    deferred("month|Sep"),
    deferred("month|Oct"),
    deferred("month|Nov"),
    deferred("month|Dec"),
)


def day(when: date, *, year: bool = True) -> str:
    month = _MONTHS[when.month - 1]()
    if year:
        return t("{day} {month} {year}", day=when.day, month=month, year=str(when.year))
    return t("{day} {month}", day=when.day, month=month)


def days(first: date, last: date) -> str:
    if first == last:
        return day(last)
    return t("dates|{first} to {last}", first=day(first, year=first.year != last.year), last=day(last))


def clock(when: datetime) -> str:
    return t("{day}, {time}", day=day(when), time=f"{when:%H:%M}")


def duration(hours: float) -> str:
    minutes = round(hours * 60)
    if minutes < 1:
        return t("under a minute")
    if minutes < 60:
        return tn("{count} minute", "{count} minutes", count=minutes)
    return tn("{count} hour", "{count} hours", count=round(hours, 1))


def listed(items: Sequence[str]) -> str:
    if len(items) == 1:
        return items[0]
    return t("{items} and {last}", items=joined(items[:-1], ", "), last=items[-1])
