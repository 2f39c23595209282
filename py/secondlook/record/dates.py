"""Works out the day that a sentence speaks of, from the day it was written. Where in doubt, it gives none."""

import re
from calendar import monthrange
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from ..lang.word_lists import languages_with, word_lists
from ..text.folding import plain

_DAYS_BACK = {"today": 0, "yesterday": 1, "two-days-ago": 2}
_UNITS = {"day": (1, 0), "week": (7, 0), "fortnight": (14, 0), "month": (0, 1), "year": (0, 12)}
# Stands in place of a date that has been read.
_TAKEN = "\ufdd0"
# After these a sentence may well speak of another time.
_CLAUSE_END = re.compile(r"[;!?—–]|\.\.|, (?!\d{4})")


class When(NamedTuple):
    day: date
    # "Three weeks ago" is seldom 21 days.
    approximate: bool = False


def date_in(sentence: str, written: date, language: str | None = None) -> When | None:
    """None unless it names exactly one day that is not still to come."""
    text = " ".join(plain(sentence).split())
    found = {
        when for code in languages_with("dates", language) for when in _language(code).dates(text, written)
    }
    return min(found) if len({when.day for when in found}) == 1 else None


class _Language:
    """lang/en/dates.toml explains the lists."""

    def __init__(self, code: str) -> None:
        lists = word_lists(code, "dates")
        self._numbers = {
            word: int(entry.split()[0])
            for entry in lists["numbers"].split(",")
            for word in _phrases(entry)[1:]
        }
        self._weekdays, self._months = _ranks(lists["weekdays"]), _ranks(lists["months"])
        self._units = {word: unit for unit in _UNITS for word in _phrases(lists.get(unit, ""))}
        slots = {
            "{count}": rf"(?<!\d[.,-])(?P<count>\d{{1,3}}|{_any(self._numbers)})",
            "{unit}": f"(?P<unit>{_any(self._units)})",
            # Not where it only leads up to a date: "Tuesday 3 March".
            "{weekday}": rf"(?P<weekday>{_any(self._weekdays)})(?! (?:\w+ )?{_TAKEN})",
            "{month}": f"(?P<month>{_any(self._months)})",
            "{day}": r"(?P<day>[0-3]?\d)",
            "{year}": r"(?P<year>(?:19|20)\d\d)",
        }

        def compiled(name: str) -> Iterator[re.Pattern[str]]:
            for line in filter(None, map(str.strip, lists.get(name, "").splitlines())):
                pattern = re.sub(r"\{[a-z]+\}", lambda slot: slots[slot[0]], line)
                yield re.compile(rf"(?<!\w)(?:{pattern})(?![\w])")

        self._foreign, self._to_come = list(compiled("foreign")), list(compiled("to-come"))
        # The more exact come first, and take their words out of the sentence.
        names = ("vague", "calendar", "weekday", "ago", *reversed(_DAYS_BACK))
        self._patterns = [(name, pattern) for name in names for pattern in compiled(name)]

    def dates(self, text: str, written: date) -> Iterator[When]:
        if any(pattern.search(text) for pattern in self._foreign):
            return
        for clause in _CLAUSE_END.split(text):
            for pattern in self._to_come:
                clause = pattern.split(clause, maxsplit=1)[0]
            for name, pattern in self._patterns:
                for match in pattern.finditer(clause) if name != "vague" else ():
                    # There is no 31 June.
                    with suppress(ValueError):
                        yield self._resolve(name, match.groupdict(), written)
                clause = pattern.sub("-" if name == "vague" else _TAKEN, clause)

    def _resolve(self, name: str, slots: dict[str, str | None], written: date) -> When:
        if name in _DAYS_BACK:
            return When(written - timedelta(_DAYS_BACK[name]))
        if weekday := slots.get("weekday"):
            return When(written - timedelta((written.weekday() - self._weekdays[weekday]) % 7 or 7))
        if unit := slots.get("unit"):
            word = slots.get("count") or "1"
            count, (days, months) = self._numbers.get(word) or int(word), _UNITS[self._units[unit]]
            return When(_months_before(written, count * months) - timedelta(count * days), days != 1)
        month = self._months[name] + 1 if (name := slots.get("month") or "") else None
        return When(_latest(int(slots["day"] or 0), month, slots.get("year"), written))


_language = cache(_Language)


def _latest(day: int, month: int | None, year: str | None, written: date) -> date:
    """The last such day up to the one of writing."""
    if month is None:
        found = _months_before(written, day > written.day).replace(day=day)
    else:
        passed = (month, day) <= (written.month, written.day)
        found = date(int(year) if year else written.year - (not passed), month, day)
    # With no year, a day in the coming weeks is likelier to be that one than last year's.
    if found > written or (not year and (written - found).days > 300):
        raise ValueError
    return found


def _months_before(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 - months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def _phrases(listed: str) -> list[str]:
    return [word.replace("_", " ") for word in listed.split()]


def _ranks(listed: str) -> dict[str, int]:
    return {word: rank for rank, entry in enumerate(listed.split(",")) for word in _phrases(entry)}


def _any(words: dict[str, int] | dict[str, str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
