"""What was pasted again is read once."""

import pytest

from tests.intake.layouts import CHAT, GUESSED, PAGE, TURNS, written
from tests.intake.reading import read


@pytest.mark.parametrize("gap", ["", "\n", "\n\n\n"])
@pytest.mark.parametrize("copies", [2, 3])
@pytest.mark.parametrize("text", [written(*PAGE), GUESSED["no labels"]], ids=["labels", "none"])
def test_a_paste_given_again_is_read_once(text, copies, gap):
    result = read(gap.join([text] * copies))
    assert (result.turns, "duplicate" in result.ids) == (TURNS, True)


def test_overlapping_copies_are_joined_but_a_chatbot_that_loops_is_kept():
    assert read(written(*PAGE, chat=CHAT[:4] + CHAT)).turns == TURNS
    longer = [*CHAT, "Thanks", "Ride safely."]
    assert read(written(*PAGE, chat=CHAT + longer * 2)).turns == [*TURNS, "u Thanks", "a Ride safely."]
    assert len(read(written(*PAGE, chat=CHAT[:2] * 6)).turns) == 12
    assert len(read(written(*PAGE, chat=["Go on", CHAT[1] * 9] * 4)).turns) == 8
    assert len(read(written(*PAGE, chat=CHAT * 5)).turns) == 30
