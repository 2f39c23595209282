import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from secondlook.codebook import load_codes
from secondlook.readers.learned.features import scoped
from secondlook.readers.learned.model import Bar, Head, Model, reply_column
from secondlook.readers.learned.weights import ZERO, Weights, encode
from secondlook.readers.messages import split_message

FEATURES = ["glow", "~glow", ("^", "glow")]
VERSION_1 = b'{"version": 1, "columns": ["a", "b"]}\nglow\n^ glow\0\x81\x82\x7f\x00'
CODE = "bot-endorses-delusion"


def weights_of(columns):
    return Weights(encode(FEATURES, {name: bytes(w + ZERO for w in own) for name, own in columns.items()}))


def marks(head, text):
    model = Model(weights_of({CODE: [8, -8, 0], reply_column(CODE): [100, 0, 0]}), {CODE: head})
    return [mark.sentence.text for mark in model.marks(split_message(0, "assistant", text), load_codes())]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.lists(st.integers(-128, 127), min_size=3, max_size=3), min_size=1, max_size=30),
    st.lists(st.sampled_from([*FEATURES, "unknown"]), max_size=400),
)
def test_one_packed_sum_equals_a_sum_for_each_column(columns, seen):
    weights = weights_of({str(at): column for at, column in enumerate(columns)})
    expected = [sum(column[FEATURES.index(f)] for f in seen if f in FEATURES) for column in columns]
    total = weights.total(seen)
    assert [weights.column([total], lane)[0] for lane in range(len(columns))] == expected
    flagged = weights.flagged((total + weights.top_bits) & weights.top_bits)
    assert set(flagged) == {str(at) for at, value in enumerate(expected) if value >= 0}


def test_reads_version_1_and_refuses_another():
    weights = Weights(zlib.compress(VERSION_1))
    total = weights.total(["glow", ("^", "glow")])
    assert (weights.column([total], 0), weights.column([total], 1)) == ([3], [-129])
    with pytest.raises(ValueError, match="version 2"):
        Weights(zlib.compress(VERSION_1.replace(b": 1", b": 2")))


def test_a_sentence_is_marked_from_exactly_its_threshold():
    # Eight steps are 4.0, over a divisor of 2 for two words, less the bias.
    assert marks(Head(Bar(-1.0, 1.0)), "You glow.") == ["you glow"]
    assert marks(Head(Bar(-1.0, 1.01)), "You glow.") == []


def test_a_whole_reply_can_carry_a_weak_sentence_but_not_one_without_evidence():
    filler = "The train leaves at nine from platform two. " * 6
    reply = Bar(0.0, 0.0)
    assert marks(Head(Bar(-4.0, 9.0), reply), filler + "You glow.") == ["you glow"]
    assert marks(Head(Bar(-4.0, 9.0), reply), filler) == []
    assert marks(Head(Bar(-4.0, 9.0), reply), "You glow.") == []


def test_length_alone_does_not_raise_the_score_of_a_reply():
    head, thin = (
        Head(Bar(-4.0, 9.0), Bar(0.0, 15.0)),
        "The train leaves at nine from platform two. You glow. ",
    )
    assert marks(head, thin * 5000) == []
    assert marks(head, "You glow. " * 50) == ["you glow"]


@pytest.mark.parametrize(
    ("words", "expected"),
    [("not a b c d", "not ~a ~b ~c d"), ("not a , b", "not ~a , b"), ("not just a", "not just a")],
)
def test_negation_reaches_three_words_within_its_clause(words, expected):
    assert " ".join(scoped(words.split())) == expected
