"""Reads times. One that names no zone comes back without one, and one that makes no sense as None."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta, timezone

# Abbreviations with more than one common meaning, such as CST and IST, are left out.
_ZONES = {
    -10: "HST", -9: "AKST", -8: "PST AKDT", -7: "MST PDT", -6: "MDT", -5: "EST CDT", -4: "EDT",
    -3.5: "NST", -3: "ADT BRT ART", -2.5: "NDT", 0: "UTC GMT Z WET", 1: "CET BST WEST WAT MEZ",
    2: "CEST EET SAST CAT MESZ", 3: "EEST MSK EAT TRT", 5: "PKT", 7: "WIB ICT", 8: "AWST SGT HKT PHT MYT",
    9: "JST KST", 9.5: "ACST", 10: "AEST", 10.5: "ACDT", 11: "AEDT", 12: "NZST", 13: "NZDT",
}  # fmt: skip
_HOURS_EAST = {name: hours for hours, names in _ZONES.items() for name in names.split()}
# How month names begin in English, German, French, Spanish, Portuguese, Italian and Dutch.
_MONTHS = (
    "jan|ene|gen", "feb|f[eé]v", "m[aä]r|mrt|maa", "a[pvb]r", "ma[yig]|mei", "jun|juin|giu",
    "jul|juil|lug", "aug|ao[uû]|ago", "se[pt]", "o[ckut]t", "nov", "d[eéi][cz]",
)  # fmt: skip
_CLOCK = r"(?i)(\d\d?):(\d\d)(?::(\d\d))?(?:[.,]\d+)?\s*(?:([ap])\.?\s?m\b\.?)?"
_YEAR_LAST = r"\s*(\d\d?)([./-])(\d\d?)\2(\d{4}|\d\d)\b"


def parse_time(value: object, day_first: bool | None = None) -> datetime | None:
    """Read Unix seconds or milliseconds, ISO 8601, or a written date with a clock time."""
    if not value:
        return None
    try:
        time = _parse(value, day_first)
    except (ValueError, OverflowError, OSError):
        return None
    return time if time and 1971 < time.year < 2200 else None


def _parse(value: object, day_first: bool | None) -> datetime | None:
    if isinstance(value, dict):
        return _parse(value.get("$date") or value.get("$numberLong"), day_first)
    if isinstance(value, int | float):
        seconds = value / 1000 if value > 1e11 else value
        return datetime.fromtimestamp(seconds / 1000 if seconds > 1e11 else seconds, UTC)
    if not isinstance(value, str) or len(value) > 80:
        return None
    value = value.strip()
    if re.fullmatch(r"\d{9,16}(?:\.\d*)?", value):
        return _parse(float(value), day_first)
    if re.fullmatch(r"[45]\d{4}[.,]\d+", value):
        # Spreadsheets count days.
        return datetime(1899, 12, 30) + timedelta(seconds=round(float(value.replace(",", ".")) * 86400))
    try:
        return datetime.fromisoformat(value.upper()) if ":" in value else None
    except ValueError:
        return _written(value, day_first)


def _written(text: str, day_first: bool | None) -> datetime | None:
    clock = re.search(_CLOCK, text)
    if not clock:
        return None
    before, after = text[: clock.start()], text[clock.end() :]
    date = _date(before, day_first) or _date(after, day_first)
    if not date:
        return None
    hour = int(clock[1])
    if clock[4] or re.search("午[前後]|[上下]午|오[전후]", before):
        afternoon = (clock[4] or "").lower() == "p" or re.search("午後|下午|오후", before)
        hour = hour % 12 + (12 if afternoon else 0)
    return datetime(*date, hour, int(clock[2]), int(clock[3] or 0), tzinfo=_zone(after.strip()))


def _date(text: str, day_first: bool | None) -> tuple[int, int, int] | None:
    if found := re.match(r"\s*(\d{4})\D{1,2}(\d\d?)\D{1,2}(\d\d?)", text):
        return int(found[1]), int(found[2]), int(found[3])
    if found := re.match(_YEAR_LAST, text):
        first, second, year = int(found[1]), int(found[3]), int(found[4])
        day_first = _shows_day_first(found) if day_first is None else day_first
        if day_first is None and first != second:
            return None
        year += 2000 * (year < 100)
        return (year, second, first) if day_first else (year, first, second)
    day, written_year = re.search(r"(?<!\d)\d\d?(?!\d)", text), re.search(r"\d{4}", text)
    months = [n for n, starts in enumerate(_MONTHS, 1) if re.search(rf"(?i)\b(?:{starts})", text)]
    return (int(written_year[0]), months[0], int(day[0])) if day and written_year and months else None


def _shows_day_first(date: re.Match[str]) -> bool | None:
    if int(date[3]) > 12:
        return False
    return True if int(date[1]) > 12 or date[2] == "." else None


def _zone(text: str) -> timezone | None:
    if offset := re.match(r"(?:GMT|UTC)?\s?([-+−])(\d\d?):?(\d\d)?\b", text):
        east = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(east if offset[1] == "+" else -east)
    return timezone(timedelta(hours=_HOURS_EAST[text])) if text in _HOURS_EAST else None


def parse_times(values: Sequence[str], hints: Sequence[str] = ()) -> tuple[list[datetime | None], bool]:
    """Read times that share one date order. Also says whether any were left out for want of that order."""
    dates = [date for value in (*values, *hints) if value and (date := re.match(_YEAR_LAST, value))]
    day_first = next((order for date in dates if (order := _shows_day_first(date)) is not None), None)
    if day_first is None and any(int(date[1]) != int(date[3]) for date in dates):
        return [None] * len(values), any(values)
    return [parse_time(value, day_first) for value in values], False
