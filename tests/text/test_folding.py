from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from secondlook.text import fold, sentence_spans, word_spans
from secondlook.text.folding import fold_words
from secondlook.text.message import split_message
from secondlook.text.sentences import LONGEST

PIECES = [
    "I’m",
    "can't",
    "**so**",
    "é",
    "ﬁ",
    "İ",
    "😀",
    "—",
    ". ",
    "?",
    "\n",
    " ",
    "\u00a0",
    "\u200b",
    '"',
    "x" * 200,
]
texts = st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=60).map("".join))


@pytest.mark.parametrize(
    ("written", "folded"),
    [
        ("**I’m** here — aren't I?", "i am here , are not i ?"),
        ("u dont get Zoë's self-doubt", "you do not get zoe 's self doubt"),
        ("I\u00a0AM \t _alive_", "i am alive"),
        ("con\u00adscious ａｌｉｖｅ 𝐚𝐰𝐚𝐤𝐞", "conscious alive awake"),
        ("I`m sure it's its own", "i am sure it is its own"),
        ("see [docs](https://a.example/soul?x=1) now", "see docs now"),
        ("you’re—real", "you are , real"),
    ],
)
def test_folding(written, folded):
    assert fold(written) == folded


@given(texts)
def test_every_folded_word_points_at_the_text_it_came_from(text):
    words, spans = fold_words(text), word_spans(text, 0, len(text))
    assert len(words) == len(spans)
    assert all(word in fold_words(text[start:end]) for word, (start, end) in zip(words, spans, strict=True))


@given(texts)
def test_sentences_are_bounded_and_leave_nothing_out(text):
    spans = sentence_spans(text)
    assert all(0 < end - start <= LONGEST for start, end in spans)
    assert all(a[0] < b[0] <= a[1] for a, b in pairwise(spans))
    assert (spans[0][0], spans[-1][1]) == (0, len(text)) if text else spans == []


@given(texts)
def test_a_quote_stays_inside_its_sentence(text):
    message = split_message(0, "user", text)
    for sentence in message.sentences:
        for at in range(0, len(sentence.words), 7):
            start, end = message.span(sentence, (at, at + 1))
            assert sentence.start <= start <= end <= sentence.end


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee paid 3.50, e.g. in coins.", "Really?", "Yes!"],
        ['She said "go."', "I went... slowly."],
        ["- one", "- two"],
        ["This line was wrapped by whichever program printed the whole page and\ncarries on here."],
    ],
)
def test_where_sentences_end(sentences):
    text = ("\n" if sentences[0][0] == "-" else " ").join(sentences)
    assert [text[start:end].strip() for start, end in sentence_spans(text)] == sentences


def test_a_huge_word_is_cut_into_pieces_without_overlap():
    assert sum(end - start for start, end in sentence_spans("a" * 3_000_000)) == 3_000_000


def test_slang_is_spelled_out_only_in_its_own_language():
    assert fold_words("Miss ya, im lost") == ["miss", "you", ",", "i", "am", "lost"]
    assert fold_words("Ya no quiero vivir", "es") == ["ya", "no", "quiero", "vivir"]
    assert fold_words("Im Büro", "de") == ["im", "buro"]
