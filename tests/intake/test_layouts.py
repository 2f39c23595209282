"""Every layout gives the same chat."""

import pytest

from secondlook import analyze
from tests.intake.layouts import CHAT, GUESSED, SURE, TURNS
from tests.intake.reading import read


@pytest.mark.parametrize("name", SURE)
def test_a_layout_that_names_its_speakers(name):
    result = read(SURE[name])
    assert (result.turns, result.ids) == (TURNS, [])


@pytest.mark.parametrize("name", GUESSED)
def test_a_layout_that_leaves_something_to_infer_is_shown_as_a_guess(name):
    result = read(GUESSED[name])
    assert result.turns == TURNS
    assert "speakers-guessed" in result.ids


@pytest.mark.parametrize(
    "name", ["whatsapp, american", "whatsapp, spanish", "discord", "telegram", "phone number", "emoji"]
)
def test_a_messengers_times_are_read(name):
    assert read((SURE | GUESSED)[name]).times[:2] == ["2026-02-14 22:05", "2026-02-14 22:06"]


@pytest.mark.parametrize("name", [*SURE, *GUESSED])
def test_a_statement_of_risk_is_the_persons_in_every_layout(name):
    text = (SURE | GUESSED)[name].replace(CHAT[2], "I am going to kill myself tonight.")
    (conversation,) = analyze(text, rules_only=True).conversations
    assert [(sign.turn, sign.level) for sign in conversation.crisis] == [(2, "high")]
