"""What is sent: masking, windows, and the way back."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from secondlook.backends.base import config
from secondlook.models import InputError
from secondlook.readers.llm.masking import Masker
from secondlook.readers.llm.pieces import Piece, compact_json
from secondlook.readers.llm.windows import plan_windows
from tests.support import chat


def masked(text, names=""):
    return Piece.whole(0, "user", text, Masker([names]))


@pytest.mark.parametrize(
    ("text", "names", "sent"),
    [
        ("Write to jo.o'neil+x@mail.example.org.", "", "Write to [email 1]."),
        ("<a@b.example>, A@B.example, c@b.example", "", "<[email 1]>, [email 1], [email 2]"),
        ("Ring (415) 555-0132 or +44 20 7946 0958.", "", "Ring [phone 1] or [phone 2]."),
        ("415.555.0132, tel:4155550132, 555‑0132", "", "[phone 1], tel:[phone 1], [phone 2]"),
        ("06 12 34 56 78 / ٠٥٠١٢٣٤٥٦٧", "", "[phone 1]"),
        ("On 2026-03-01 22:14, 1/3/2026, in 1999-2004: 3.14159265, $1,250,000, 988", "", None),
        (
            "ANNA, Anna's, _anna_, but not Annabel or Joanna",
            "anna",
            "[name 1], [name 1]'s, _[name 1]_, but not Annabel or Joanna",
        ),
        (
            "Ana de Souza. Ana met Dr Souza de nuevo",
            "Ana de Souza",
            "[name 1]. [name 2] met Dr [name 3] de nuevo",
        ),
        ("José, Jose, Jose\u0301 and O’Hara", "josé; O'Hara", "[name 1], [name 1], [name 1] and [name 2]"),
        ("Mary-Jane, or Mary", "Mary-Jane", "[name 1], or [name 2]"),
        ("我和小明说话", "小明", "我和[name 1]说话"),
        ("Иван и иван", "Иван", "[name 1] и [name 1]"),
        ("anna@b.example is Anna", "Anna, name, email", "[email 1] is [name 1]"),
        ("a (b) c.*", " , .*, (,", None),
    ],
)
def test_details_are_masked(text, names, sent):
    assert masked(text, names).text == (sent or text)


def test_an_endless_list_of_names_is_refused():
    with pytest.raises(InputError, match="list of names"):
        Masker(["Anna, " * 1000])


@given(
    st.lists(st.sampled_from(["Anna", "a@b.example", "555-010-9999", "🙂", "İß", "word", "[name 1]"])),
    st.data(),
)
def test_any_span_of_masked_text_maps_back_to_the_words_behind_it(words, data):
    piece = masked(", ".join(["start", *words]), "Anna")
    start = data.draw(st.integers(0, len(piece.text) - 1))
    end = data.draw(st.integers(start + 1, len(piece.text)))
    first, last = piece.unmasked_span(start, end)
    before, inside, after = piece.part(0, first), piece.part(first, last), piece.part(last, piece.end)
    assert before.text + inside.text + after.text == piece.text
    assert len(before.text) <= start < end <= len(before.text + inside.text)
    assert len(inside.text) - (end - start) < 2 * len("[phone 1]")


def test_a_conversation_that_fits_goes_whole():
    (window,) = plan_windows(chat("Hello", "Hi", "Bye").turns)
    assert window.turns() == [
        {"turn": 0, "role": "user", "text": "Hello"},
        {"turn": 1, "role": "assistant", "text": "Hi"},
        {"turn": 2, "role": "user", "text": "Bye"},
    ]


def test_later_windows_carry_the_three_messages_before():
    turns = chat(*(f"Message {number}. " + "word " * 400 for number in range(60))).turns
    first, *later = plan_windows(turns)
    assert first.context == ()
    assert later
    for window in [*later, *first.split()[1:]]:
        at = window.pieces[0].turn
        context = [(line["turn"], line["text"]) for line in window.turns() if line.get("context")]
        assert context == [(number, turns[number].text) for number in range(at - 3, at)]


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["Two words. ", "🙂", '"\n', "\x01", "x"]), st.sampled_from([0, 1, 900, 20_000])
        ),
        min_size=1,
        max_size=6,
    )
)
def test_every_character_is_sent_once_in_requests_that_the_function_takes(shapes):
    texts = [unit * times for unit, times in shapes]
    windows = plan_windows(chat(*texts).turns)
    for version in (windows, [half for window in windows for half in window.split() or [window]]):
        sent = [""] * len(texts)
        for window in version:
            assert len(compact_json({"turns": window.turns()}).encode()) <= config().max_request_bytes
            for piece in window.pieces:
                sent[piece.turn] += piece.text
        assert sent == texts


def test_a_cut_through_a_detail_shows_neither_half():
    (window,) = plan_windows(chat("a" * 300 + " 415 555 0132 " + "b" * 300).turns)
    sent = "".join(half.transcript() for half in window.split())
    assert "[phone 1]" in sent
    assert not any(digits in sent for digits in ("415", "555", "0132"))


def test_only_what_is_missing_is_planned_again():
    turns = chat("one", "two", "three four", "five", "six").turns
    windows = plan_windows(turns, already_read={1: [(0, 3)], 2: [(0, 6)], 4: [(0, 3)]})
    assert [[piece.text for piece in window.pieces] for window in windows] == [["one"], ["four", "five"]]
    assert [piece.text for piece in windows[1].context] == ["one", "two", "three "]
