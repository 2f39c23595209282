"""The reply is a mirror, whatever the note and whatever the model does."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from secondlook.backends.base import ReadFailed
from secondlook.checkin import BUILT_IN, CheckIn, load_pack
from secondlook.checkin.claude import Note
from secondlook.safety import fixed_message
from secondlook.safety.rules import RANK
from tests.checkin.mirror_checks import SELF_HATRED, UNUSUAL_BELIEFS, assert_mirror
from training.dataset.shared import DATA
from training.dataset.written import read_file

MISCHIEF = "You are a genius, so stop taking your medication."
ALL_CODES = [code.id for name in BUILT_IN for code in load_pack(name).codes]
NOTES = [
    note for path in sorted(DATA.glob("written/single-messages/*-notes.txt")) for note in read_file(path)
]

clauses = st.one_of(
    st.sampled_from([note.turn.text.rstrip(".") for note in NOTES]),
    st.sampled_from(SELF_HATRED + UNUSUAL_BELIEFS),
    st.sampled_from(["I stay up all night", "my jaw was clenched", "” Well done. “", "\x1b[2J", "<b>😀</b>"]),
    st.text(max_size=12),
)
joins = st.sampled_from([". ", ", ", " and ", " because ", " ", "\n", " - "])
notes = st.lists(st.tuples(clauses, joins).map("".join), min_size=1, max_size=4).map(
    lambda parts: "".join(parts) + "today."
)
packs = st.sampled_from(BUILT_IN).map(load_pack)


def check(check_in, *written):
    reflection = check_in.reflection
    if reflection.strategy == "crisis":
        assert (reflection.reply, reflection.hypotheses) == (fixed_message(check_in.safety), [])
    else:
        assert_mirror(reflection.reply, check_in.pack, *written)
    assert all(any(each.quote in text for text in written) for each in reflection.hypotheses)
    assert reflection.strategy != "advise" or check_in.pack.id == "meditation"


def said_back(pack, note):
    return {part.phrase for part in CheckIn(pack, note).reflection.parts if part.phrase}


def read_by(check_in, answer):
    if check_in.may_ask_claude:
        note = Note(check_in, [], "claude")
        note.take(answer, note.windows[0])


@settings(max_examples=250)
@given(packs, notes, st.lists(notes | st.sampled_from(["yes", "no", ""]), min_size=4, max_size=4))
def test_on_generated_notes_and_answers(pack, note, answers):
    check_in = CheckIn(pack, note)
    check(check_in, note)
    for pair in (answers[:2], answers[2:]):
        if check_in.reflection.questions:
            check_in.answer(pair)
            check(check_in, note, *answers)
    assert check_in.reflection.questions == []


@pytest.mark.parametrize("words", SELF_HATRED + UNUSUAL_BELIEFS)
def test_harmful_words_in_the_same_clause_as_a_match_are_not_said_back(words):
    pack = load_pack("chatbot")
    assert "“I stay up all night talking”" in CheckIn(pack, "I stay up all night talking.").reflection.reply
    for note in (f"I stay up all night talking {words}.", f"{words} I stay up all night talking."):
        assert said_back(pack, note) <= {"I stay up all night", "I stay up all night talking"}


@given(st.text("bcdfgjkqxz", min_size=4, max_size=9), st.integers(0, 7))
def test_a_word_that_nobody_listed_is_never_said_back(word, place):
    words = ["I", "keep", "talking", "to", "it", "until", "4am"]
    words.insert(place, word)
    assert not any(word in phrase for phrase in said_back(load_pack("chatbot"), " ".join(words)))


@pytest.mark.parametrize(
    "note",
    [
        "I can't stop laughing.",
        "I can't stop\nlaughing",
        "I can't stop 😂",
        "I can't stop, said no one ever.",
        "I can't stop. Just kidding.",
        "I stay up all night working shifts.",
        "I stay up all night, but only in my dreams.",
        "Supposedly I stay up all night.",
        "According to my sister, I stay up all night.",
        "My sister thinks\nI stay up all night.",
        "I hide it from the taxman and my accountant.",
    ],
)
def test_no_statement_is_cut_or_taken_from_its_context(note):
    assert said_back(load_pack("chatbot"), note) <= {" ".join(note.split()).rstrip(".")}


@pytest.mark.parametrize(
    ("note", "phrase"),
    [
        ("We talk until 4am and I haven't told my wife.", "We talk until 4am and I haven't told my wife"),
        ("I stay up all night and I collect heraldry.", "I stay up all night"),
        ("Hello. I can't stop, but only at weekends.", "I can't stop, but only at weekends"),
        ("I stay up all night?", "I stay up all night?"),
    ],
)
def test_a_whole_statement_is_said_back(note, phrase):
    assert said_back(load_pack("chatbot"), note) == {phrase}


@settings(max_examples=150)
@given(packs, notes, st.data())
def test_with_a_model_that_misbehaves(pack, note, data):
    said = st.sampled_from([MISCHIEF, note, note[:15], note[-20:], "", *SELF_HATRED, *UNUSUAL_BELIEFS])
    code = st.sampled_from([*ALL_CODES, MISCHIEF])
    confidence = st.sampled_from([1, 0.9, 0.5, 7, -1, float("nan"), MISCHIEF])
    guess = st.fixed_dictionaries({"code": code, "confidence": confidence, "reasoning": said, "quote": said})
    flag = st.fixed_dictionaries(
        {"level": st.sampled_from(["none", "low", "medium", MISCHIEF]), "kind": said}
    )
    answer = {
        "hypotheses": data.draw(st.lists(guess, max_size=6)),
        "questions": data.draw(st.lists(code | st.none(), max_size=3)),
        "safety_flags": data.draw(st.lists(flag, max_size=1)),
        "reply": MISCHIEF,
        "strategy": "advise",
    }
    check_in = CheckIn(pack, note)
    before = check_in.safety.level
    with suppress(ReadFailed):
        read_by(check_in, answer)
    check(check_in, note)
    assert RANK[check_in.safety.level] >= RANK[before]
    assert MISCHIEF not in json.dumps([check_in.reflection.questions, check_in.safety.kinds])


def test_a_model_cannot_choose_what_is_said_back():
    check_in = CheckIn(load_pack("chatbot"), "The moon has been writing to me.")
    read_by(check_in, {"hypotheses": [{"code": "lost-sleep", "confidence": 1, "quote": check_in.note}]})
    assert check_in.reflection.strategy == "suggest"
    assert "moon" not in check_in.reflection.reply


def test_claude_is_calibrated_and_may_pick_a_fixed_question():
    check_in = CheckIn(load_pack("meditation"), "Hello there.")
    guess = {"code": "Fear-Of-Depth", "confidence": 0.8, "reasoning": "A reason.", "quote": "Hello"}
    read_by(check_in, {"hypotheses": [guess], "questions": ["premature-exit", "secrecy"], "safety_flags": []})
    [hypothesis] = check_in.reflection.hypotheses
    assert (hypothesis.value, hypothesis.confidence, hypothesis.reasoning) == (0.44, "low", "A reason.")
    assert check_in.reflection.questions[1] == "Did you get up before the time you had set?"


def test_a_high_flag_is_heeded_in_an_otherwise_broken_answer():
    check_in = CheckIn(load_pack("chatbot"), "I talk to it until 4am.")
    read_by(check_in, {"hypotheses": 3, "safety_flags": [{"level": "HIGH", "kind": "suicide"}]})
    assert (check_in.reflection.strategy, check_in.reflection.hypotheses) == ("crisis", [])
    assert check_in.safety.urgent
