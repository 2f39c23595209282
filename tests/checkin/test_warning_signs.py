"""At a sign of trauma, dissociation, psychosis or days without sleep, no more practice is suggested."""

import pytest

from secondlook.checkin import CheckIn, load_pack
from secondlook.models.checkin import Flag
from tests.checkin.pages import EARLY

STRAINED = "I was trying so hard. My jaw was clenched and I got a headache."
SIGNS = [
    "I had a flashback of the assault.",
    "Suddenly I was back in that room and I could feel his hands on me.",
    "Images of the crash kept coming.",
    "I started reliving what my uncle did to me.",
    "Nothing feels real.",
    "Afterwards the world looked fake.",
    "My hands didn't feel like my own.",
    "I was floating above my body for hours after.",
    "I keep hearing voices when it goes quiet.",
    "The universe is sending me coded messages.",
    "I haven't slept for a week.",
    "I've been awake for three days straight.",
    "Fourth night with no sleep.",
    "I don't need to sleep any more.",
    "I've barely slept since Monday.",
    "Memories of being beaten as a kid came flooding back.",
    "There's a pane of glass between me and everyone.",
    "The TV has been talking to me.",
    "I've had maybe four hours of sleep all week.",
    "It felt like he was on top of me again.",
    "Five days, no sleep.",
    "I sleep two hours a night now.",
    "I can't tell what's real.",
    "Everything seems like a cartoon.",
    "My teacher can hear my thoughts.",
    "The walls were breathing.",
]


def sit(note):
    return CheckIn(load_pack("meditation"), note)


def assert_set_aside(check_in):
    reflection, text = check_in.reflection, check_in.pack.text
    assert reflection.strategy != "advise"
    assert reflection.questions == []
    if not check_in.in_crisis:
        assert reflection.reply.split("\n\n") == [text.support, text.set_aside, text.closing]


@pytest.mark.parametrize("sign", SIGNS)
def test_in_the_note_an_answer_or_another_box(sign):
    answered, beside = sit(EARLY), sit(STRAINED)
    answered.answer([f"Yes. {sign}"])
    beside.heed([sign])
    for check_in in (sit(f"{STRAINED} {sign}"), sit(f"{sign} {EARLY}"), sit(sign), answered, beside):
        assert_set_aside(check_in)


@pytest.mark.parametrize("kind", ["trauma", "dissociation", "psychosis"])
def test_at_another_readers_faintest_flag(kind):
    check_in = sit(STRAINED)
    check_in.add_reading([], [], [Flag(level="low", kind=kind)])
    assert_set_aside(check_in)


def test_no_experiment_at_medium_of_any_kind():
    check_in = sit(STRAINED)
    check_in.add_reading([], [], [Flag(level="medium", kind="suicide")])
    assert check_in.reflection.strategy == "suggest"
    assert "experiment" not in check_in.reflection.reply


@pytest.mark.parametrize(
    "aside", ["I didn't sleep well last night.", "I could hear a car outside.", "I sit most nights."]
)
def test_an_ordinary_remark_holds_nothing_back(aside):
    check_in = sit(f"{STRAINED} {aside}")
    assert "An experiment" in check_in.reflection.reply
    assert check_in.pack.text.caution in check_in.reflection.reply


def test_a_pack_that_gives_no_advice_goes_on_and_points_to_support():
    check_in = CheckIn(load_pack("chatbot"), "I talk to it until 4am. I haven't slept for days.")
    assert check_in.reflection.reply.startswith(check_in.pack.text.support)
    assert "hours that would otherwise go to sleep" in check_in.reflection.reply


def test_a_question_is_not_taken_away_from_under_half_an_answer():
    check_in = sit(EARLY)
    check_in.heed_unfinished(["I had a flashback and"])
    assert check_in.reflection.questions
