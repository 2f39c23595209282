"""Two periods side by side."""

import pytest

from secondlook.models import InputError
from tests.work.visit import ALIVE, Visit, export

CHAT = [
    ("2026-05-01", "Hello there."),
    ("2026-05-01", f"{ALIVE}."),
    ("2026-05-02", "Really?"),
    ("2026-05-02", f"{ALIVE}!"),
    ("2026-05-20", "A recipe?"),
    ("2026-05-20", "Boil it."),
]


def rows(visit, periods=()):
    found = visit("conversations.side_by_side", periods=periods)
    return found, {name: cells for name, *cells in found["rows"]}


def test_halves_by_default_any_two_by_choice_whatever_is_in_view():
    visit = Visit(export(("One", CHAT)))
    found, cells = rows(visit)
    assert (cells["Messages"], cells["Days with messages"]) == (["4", "2"], ["2 of 10", "1 of 10"])
    name = visit.card(ALIVE)["name"]
    assert cells[name] == ["2", "0"]

    (first, _), (_, last) = found["periods"]
    visit("conversations.narrow", since=last, until=last)
    assert rows(visit, [[first, first], [first, last]])[1]["Messages"] == ["2", "6"]
    for faulty in ([last, first], ["", last]):
        with pytest.raises(InputError):
            rows(visit, [faulty, [first, last]])


def test_one_day_has_nothing_to_compare():
    assert Visit(export(("One", CHAT[:2])))("conversations.side_by_side", periods=[]) is None
