from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from secondlook.models import Conversation, Turn
from secondlook.signals.sittings import find_sittings, minutes_by_hour
from secondlook.signals.time_density import time_density
from secondlook.zones import LookupZone

START = datetime(2026, 3, 1, 12, tzinfo=UTC)
DAY = 24 * 60


def at_minutes(minutes, **fields):
    times = [None if minute is None else START + timedelta(minutes=minute) for minute in minutes]
    return Conversation(turns=[Turn(role="user", text="hi", time=time) for time in times], **fields)


def test_two_hours_a_week_apart_are_two_hours():
    signal = time_density(at_minutes([*range(0, 61, 10), *range(7 * DAY, 7 * DAY + 61, 10)]), UTC)
    assert (signal.active_hours, signal.sittings, signal.longest_sitting_hours) == (2, 2, 1)
    assert (
        signal.summary
        == "This conversation was active for 2 hours, in 2 sittings. The longest lasted 1 hour."
    )


def test_a_sitting_ends_after_thirty_quiet_minutes_whatever_the_order():
    assert [sitting.hours for sitting in find_sittings(at_minutes([61, 0, 30]).turns)] == [0.5, 0]


def test_night_is_in_the_persons_zone_unless_the_file_has_none():
    minutes = range(0, 121, 10)
    auckland = ZoneInfo("Pacific/Auckland")
    assert time_density(at_minutes(minutes), UTC).night_hours == 0
    assert time_density(at_minutes(minutes), auckland).night_hours == 2
    assert time_density(at_minutes(minutes, zone_known=False), auckland).night_hours == 0


def test_days_running_is_the_longest_run():
    assert time_density(at_minutes([day * DAY for day in (0, 2, 3, 4, 9, 10)]), UTC).days_running == 3


def test_silent_when_most_turns_have_no_time():
    assert time_density(at_minutes([0, 5, None, None, None]), UTC) is None
    assert time_density(at_minutes([0, 5, *[-40 * 365 * DAY] * 3]), UTC) is None


def test_one_sitting_across_midnight_is_not_called_days_running():
    assert "days running" not in time_density(at_minutes([710, 730]), UTC).summary


def test_conversations_open_together_count_once():
    both = [at_minutes([0, 20]), at_minutes([10, 30])]
    assert minutes_by_hour(both, UTC) == {datetime(2026, 3, 1, 12): 30}


@given(
    st.lists(st.integers(0, 45), min_size=1, max_size=60),
    st.sampled_from(["America/New_York", "Asia/Kathmandu"]),
)
def test_hours_add_up_across_a_clock_change_in_any_kind_of_zone(gaps, name):
    first = 6 * DAY + 17 * 60
    conversation = at_minutes([first + sum(gaps[:count]) for count in range(len(gaps))])
    zone = ZoneInfo(name)
    lookup = LookupZone(name, lambda moment: datetime.fromtimestamp(moment, zone).utcoffset().total_seconds())
    minutes = minutes_by_hour([conversation], zone)
    assert sum(minutes.values()) == approx(60 * sum(s.hours for s in find_sittings(conversation.turns)))
    assert minutes_by_hour([conversation], lookup) == minutes
