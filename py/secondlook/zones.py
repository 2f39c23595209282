"""The person's time zone, for the command line and the library. The browser supplies its own."""

import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta, tzinfo

from .models import InputError
from .wording import t


class LookupZone(tzinfo):
    """A zone that asks its host for the offset at each moment, so no zone database is needed."""

    def __init__(self, name: str, seconds_east_at: Callable[[float], float]) -> None:
        self._name = name
        self._seconds_east_at = seconds_east_at

    def _offset(self, utc_reading: datetime) -> timedelta:
        return timedelta(seconds=round(self._seconds_east_at(utc_reading.replace(tzinfo=UTC).timestamp())))

    def fromutc(self, moment: datetime) -> datetime:
        return moment + self._offset(moment)

    def utcoffset(self, moment: datetime | None) -> timedelta | None:
        return None if moment is None else self._offset(moment - self._offset(moment))

    def dst(self, moment: datetime | None) -> None:
        return None

    def tzname(self, moment: datetime | None) -> str:
        return self._name

    def __str__(self) -> str:
        return self._name


def _machine_offset(timestamp: float) -> float:
    return time.localtime(timestamp).tm_gmtoff


def find_zone(name: str | None) -> tzinfo:
    """The named zone, or this machine's."""
    if name is None:
        return LookupZone(t("local time"), _machine_offset)
    from zoneinfo import ZoneInfo

    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise InputError(
            t("Unknown time zone {name}. Use a name such as Europe/Dublin.", name=repr(name)), "bad-zone"
        ) from None
