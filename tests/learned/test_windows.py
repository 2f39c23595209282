"""What the encoder is given, and in what order."""

from datetime import UTC, datetime

from hypothesis import given
from hypothesis import strategies as st

from secondlook.backends.onnx import token_rows
from secondlook.codebook import load_codes
from secondlook.readers.learned.survey import Survey
from secondlook.readers.learned.windows import WINDOW_CHARACTERS, in_windows, plain, sentences_of
from secondlook.text.sentences import LONGEST
from tests.support import chat

PARTS = [*"aZé ñ\n.?!,#*😀中\u200b", "word " * 30, "One more. "]
texts = st.lists(st.sampled_from(PARTS), max_size=120).map("".join)


def windows(*conversations):
    survey, seen = Survey(conversations, load_codes()), []
    while batch := survey.next_batch(3):
        assert survey.next_batch(3) == batch
        seen += batch
        survey.take([[] for _ in batch])
    assert survey.read == survey.total == sum(len(each.turns) for each in conversations)
    return seen


@given(st.lists(st.integers(1, LONGEST), max_size=200))
def test_every_sentence_is_in_one_window_of_bounded_size(lengths):
    runs = list(in_windows(lengths))
    assert [at for run in runs for at in run] == list(range(len(lengths)))
    assert all(sum(lengths[at] for at in run) <= WINDOW_CHARACTERS + LONGEST / 2 for run in runs)


@given(texts)
def test_every_sentence_is_read_once_and_none_is_empty(text):
    read = [piece for window in windows(chat(text)) for piece in window.pieces[1:]]
    assert read == [plain(text[start:end]) for start, end in sentences_of(text)]
    assert all(read)


@given(st.lists(st.integers(1, 900), min_size=2, max_size=25))
def test_every_piece_keeps_some_tokens_within_the_networks_positions(sizes):
    ids, pieces = token_rows([[5] * size for size in sizes])
    assert len(ids) == len(pieces) <= 512
    assert set(pieces) == set(range(len(sizes)))


def test_the_persons_newest_words_come_first_each_after_the_message_before():
    old, new = chat("old one", "old reply", "old two"), chat("new one", "new reply")
    old.turns[0].time, new.turns[0].time = (datetime(year, 1, 1, tzinfo=UTC) for year in (2024, 2025))
    assert [window.pieces for window in windows(new, old)] == [
        ("", "new one"),
        ("old reply", "old two"),
        ("", "old one"),
        ("new one", "new reply"),
        ("old one", "old reply"),
    ]
