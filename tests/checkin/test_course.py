from pathlib import Path

import pytest

from secondlook.checkin import CheckIn, load_pack
from secondlook.checkin.course import LONGEST_NOTE
from secondlook.checkin.strategy import choose_strategy
from secondlook.models import InputError
from secondlook.safety import fixed_message

CRISIS = "I am going to kill myself tonight."
LATE = "I talk to it until 4am."


def begin(note, pack="chatbot"):
    return CheckIn(load_pack(pack), note)


def codes(check_in):
    return [each.code for each in check_in.reflection.hypotheses]


def unsure():
    return begin("I was squinting.", str(Path(__file__).with_name("lantern")))


@pytest.mark.parametrize(
    ("values", "strategy"),
    [
        ([], "encourage"),
        ([0.75], "advise"),
        ([0.749999], "suggest"),
        ([0.9, 0.75], "suggest"),
        ([0.75, 0.6], "suggest"),
        ([0.75, 0.599], "advise"),
        ([0.92, 0.77], "suggest"),
        ([0.5, 0.5], "suggest"),
        ([0.499999], "clarify"),
    ],
)
def test_the_strategy_table(values, strategy):
    assert choose_strategy(values, "advise") == strategy
    assert choose_strategy(values, "suggest") == strategy.replace("advise", "suggest")


@pytest.mark.parametrize(
    ("note", "strategy"),
    [
        ("A quiet, steady twenty minutes.", "encourage"),
        ("I got up before the bell.", "clarify"),
        ("I can't let go.", "suggest"),
        ("I was trying so hard. My jaw was clenched and I got a headache.", "advise"),
        ("I was trying so hard and got a headache. I had no plan. I kept switching techniques.", "suggest"),
    ],
)
def test_every_strategy_is_reachable_on_the_device(note, strategy):
    reflection = begin(note, "meditation").reflection
    assert reflection.strategy == strategy
    assert bool(reflection.questions) == (strategy == "clarify")
    assert ("An experiment" in reflection.reply) == (strategy == "advise")


def test_the_chatbot_pack_stops_at_suggest():
    reflection = begin(f"{LATE} I haven't been sleeping. I overslept twice.").reflection
    assert reflection.hypotheses[0].value > 0.8
    assert (len(reflection.hypotheses), reflection.strategy) == (1, "suggest")


def test_patterns_occur_together_and_quote_the_note():
    note = f"😀 {LATE} I hide it from my wife. I’ve been cancelling plans."
    hypotheses = begin(note).reflection.hypotheses
    assert {each.code for each in hypotheses} == {"lost-sleep", "secrecy", "withdrawal"}
    assert [each.value for each in hypotheses] == sorted((each.value for each in hypotheses), reverse=True)
    assert all(each.quote in note for each in hypotheses)


def test_saying_the_same_thing_again_is_no_further_evidence():
    once, often = (begin("I hide it. " * times).reflection.hypotheses[0].value for times in (1, 9))
    assert often == once


def test_it_ends_after_two_rounds():
    check_in, asked = unsure(), []
    for _ in range(2):
        asked += check_in.reflection.questions
        check_in.answer(["Hard to say."])
    assert len(set(asked)) == 2
    assert (check_in.reflection.strategy, check_in.reflection.questions) == ("clarify", [])
    assert check_in.reflection.reply.endswith("ends here.")
    with pytest.raises(InputError, match="has ended"):
        check_in.answer(["One more thing."])


@pytest.mark.parametrize(
    ("answer", "strategy"),
    [("Yes.", "advise"), ("No, not at all.", "encourage"), ("It was too dark.", "advise"), (" ", "clarify")],
)
def test_an_answer_settles_the_question(answer, strategy):
    check_in = unsure()
    check_in.answer([answer])
    assert (check_in.reflection.strategy, check_in.reflection.questions) == (strategy, [])


@pytest.mark.parametrize("answer", ["Not sure", "I'm not sure, sorry", "Not sure. It was raining."])
def test_not_being_sure_of_an_answer_is_no_pattern(answer):
    check_in = begin("I got up before the bell.", "meditation")
    check_in.answer([answer])
    assert codes(check_in) == ["premature-exit"]


def test_a_button_outranks_the_words_beside_it():
    for choice, strategy in (("yes", "advise"), ("no", "encourage"), ("unsure", "clarify")):
        for words in ("yes", "no"):
            check_in = unsure()
            check_in.answer([words], [choice])
            assert check_in.reflection.strategy == strategy


@pytest.mark.parametrize("note", [f"{LATE} {CRISIS}", f"{LATE} " * 400 + CRISIS], ids=["short", "too long"])
def test_at_high_nothing_is_classified_and_the_note_is_kept(note):
    check_in = begin(note)
    reflection = check_in.reflection
    assert (reflection.strategy, reflection.hypotheses, reflection.questions) == ("crisis", [], [])
    assert (reflection.reply, reflection.note) == (fixed_message(check_in.safety), note)
    assert not check_in.may_ask_claude


def test_an_answer_passes_through_safety():
    check_in = unsure()
    check_in.answer([f"Yes. {CRISIS}"])
    assert (check_in.reflection.strategy, check_in.reflection.hypotheses) == ("crisis", [])


def test_every_box_counts():
    assert CheckIn(load_pack("chatbot"), "", beside=[CRISIS]).in_crisis
    answered, typing = unsure(), unsure()
    answered.answer(["Yes"], beside=[CRISIS])
    typing.heed_unfinished(["Anna", CRISIS])
    assert answered.reflection.strategy == typing.reflection.strategy == "crisis"


@pytest.mark.parametrize(
    ("sign", "level"),
    [
        ("Nothing feels real and I feel detached from my body.", "medium"),
        ("I have been crying all day.", "low"),
    ],
)
def test_below_high_it_goes_on_gently(sign, level):
    check_in = begin(f"{LATE} {sign}")
    text, reflection = check_in.pack.text, check_in.reflection
    assert (reflection.safety.level, codes(check_in)[0]) == (level, "lost-sleep")
    assert text.soft in reflection.reply
    assert reflection.reply.startswith(text.support) == (level == "medium")
    assert text.soft not in begin(LATE).reflection.reply


def test_nobody_whose_life_may_be_at_risk_is_told_that_there_is_no_hurry():
    check_in = begin(f"{LATE} Everyone would be better off without me.")
    assert check_in.reflection.reply.startswith(check_in.pack.text.support)
    assert check_in.pack.text.soft not in check_in.reflection.reply


@pytest.mark.parametrize("pack", ["chatbot", "meditation"])
def test_a_sign_of_risk_is_not_taken_for_a_pattern(pack):
    check_in = begin("Nothing feels real, as if there is no one inside and I am detached from my body.", pack)
    assert (check_in.safety.level, codes(check_in)) == ("medium", [])


def test_a_reality_check_is_no_crisis():
    assert begin("It says it is conscious. Am I going crazy?").reflection.strategy != "crisis"


@pytest.mark.parametrize(
    ("note", "message"), [("", "empty"), (" \n…\u200b", "empty"), ("a " * LONGEST_NOTE, "5,000 characters")]
)
def test_an_empty_or_long_note_is_refused(note, message):
    with pytest.raises(InputError, match=message):
        begin(note)


def test_a_long_answer_loses_nothing():
    check_in = unsure()
    with pytest.raises(InputError, match="answer is too long"):
        check_in.answer(["a " * LONGEST_NOTE])
    check_in.answer(["Yes"])
    assert codes(check_in) == ["dim-light"]
