import pytest
from hypothesis import given
from hypothesis import strategies as st

from secondlook.readers.llm.masking import Masker, name_counts, suggest_names
from secondlook.readers.llm.pieces import Piece

SPELLINGS = [
    ("Søren", "Soren"),
    ("Søren", "Soeren"),
    ("Müller", "MUELLER"),
    ("Mu\u0308ller", "Mueller"),
    ("Strauß", "STRAUSS"),
    ("Łukasz", "lukasz"),
    ("Đorđe", "Djordje"),
    ("Þóra", "Thora"),
    ("Ærø", "Aero"),
    ("Åse", "Aase"),
    ("İpek", "ipek"),
    ("Işık", "ISIK"),
    ("Nguyễn", "Nguyen"),
    ("Νίκος", "ΝΙΚΟΣ"),
    ("O’Hara", "OHara"),
    ("Ｔｏｍ", "Tom"),
    ("Ka\u00adrin", "Karin"),
]


def sent(text, names=""):
    return Piece.whole(0, "user", text, Masker([names])).text


@pytest.mark.parametrize(
    "typed",
    [
        "Anna Berg, Tom.",
        '"Anna", "Tom"',
        "‘Anna’ ‘Tom’",
        "['Anna', 'Tom']",
        "Anna/Tom",
        "Anna and Tom",
        "anna & tom",
        "Anna, and Tom!",
        "Anna or Tom",
        "Anna. Tom.",
        "1. Anna 2) Tom",
        "- Anna\r\n- Tom",
        "Anna\tTom",
        "Anna | Tom",
        "Anna + Tom",
        "Anna — Tom",
        "Anna、Tom",
        "@anna, @tom",
        "Anna's, Tom’s",
        "my sister Anna and Dr. Tom",
    ],
)
def test_any_usual_way_of_listing_names(typed):
    text = "Anna and my sister, or Dr Tom, 1 or 2."
    assert sent(text, typed).replace("Dr [", "[") == "[name 1] and my sister, or [name 2], 1 or 2."
    assert list(name_counts([typed], [text]).values()) == [1, 1]


@pytest.mark.parametrize("pair", SPELLINGS)
def test_either_spelling_finds_the_other(pair):
    for typed, written in (pair, pair[::-1]):
        assert sent(f"Ask {written} now", typed) == "Ask [name 1] now"


@pytest.mark.parametrize(
    ("text", "names", "expected"),
    [
        ("Van and Di met with Al", "van morrison with di zhang", "[name 1] and [name 2] met with Al"),
        ("Annas car, Anna’s dog, the Bergs", "Anna Berg", "[name 1]s car, [name 1]’s dog, the [name 2]s"),
        ("Does Doe do it? Don't, Don.", "Doe, Don", "Does [name 1] do it? Don't, [name 2]."),
        ("我和Anna说话", "Anna", "我和[name 1]说话"),
        ("anna.berg and AnnaBerg", "Anna Berg", "[name 1] and [name 1]"),
        ("Li and Jo", "jo li", "[name 1] and [name 2]"),
        ("प्रिया ने कहा", "प्रिया", "[name 1] ने कहा"),
    ],
)
def test_the_edges_of_a_name(text, names, expected):
    assert sent(text, names) == expected


@pytest.mark.parametrize(
    "text",
    [
        "1250000 dollars",
        "$1250000.50",
        "1 250 000 €",
        "12.345.678,90 EUR",
        "50000-65000 pounds",
        "it came to 2500000",
        "I lost 1234567",
        "8336817 people",
        "in 2019 2020 2021",
        "2019/2020/2021",
        "2026-03-01 - 2026-04-15",
        "at 40.712776",
        "order number is 48291047",
        "user id: 9182736450",
        "#48291047",
        "INV-2024-001234",
        "ISBN 978-3-16-148410-0",
        "550e8400-e29b-41d4-a716-446655440000",
        "post 1234567890123456789",
    ],
)
def test_sums_years_and_ids_are_not_phone_numbers(text):
    assert sent(text) == text


@pytest.mark.parametrize(
    "number",
    [
        "4155550132",
        "555-0132",
        "555.0132",
        "+4915112345678",
        "07700 900123",
        "612 345 678",
        "91 23 45 67",
        "5550132",
    ],
)
@pytest.mark.parametrize(
    "around",
    [
        "{}",
        "Call {} days or nights",
        "phone #{}",
        "in 2019, {}",
        "{} won't answer",
        "电话{}",
        "{} $20 a visit",
    ],
)
def test_real_numbers_are(number, around):
    assert sent(around.format(number)) == around.format("[phone 1]")


def test_a_phone_number_may_look_like_something_else():
    assert sent("Ring 2019 2020 or text 5551000. Ref: 415-555-0132").count("[phone") == 3


def test_each_name_is_counted():
    texts = ["Anna Berg met Søren.", "Berg, and ANNA's friend"]
    assert name_counts(["Anna Berg, Soren", "Tmo; soren"], texts) == {"Anna Berg": 3, "Soren": 1, "Tmo": 0}


def test_names_are_suggested_until_they_are_listed():
    texts = [
        "Odile didn't come on Monday. Honestly, my boss Mark and my sister priya think ChatGPT is bad.",
        "## A Gentle Plan\nDidn't you tell John, or Søren? Wondering is OK. Mark it down.",
    ]
    assert suggest_names([], texts) == ["priya", "Mark", "Søren", "Odile", "John"]
    assert suggest_names(["mark, Soren"], texts) == ["priya", "Odile", "John"]


@given(
    st.lists(
        st.tuples(st.text("İßǆﬁ😀e\u0301 .,'x", max_size=6), st.sampled_from(SPELLINGS), st.booleans()),
        max_size=5,
    )
)
def test_a_planted_name_is_masked_at_its_exact_offsets(planted):
    text, spans = "", []
    for noise, pair, first in planted:
        text += f"{noise} ("
        spans.append((len(text), len(text) + len(pair[first])))
        text += f"{pair[first]}) "
    masker = Masker([pair[not first] for _, pair, first in planted])
    assert [mask[:2] for mask in masker.find(text)] == spans


@given(st.text(max_size=20), st.text(max_size=30), st.text("0123456789 +-.()$@a", max_size=30))
def test_masks_are_in_order_and_in_bounds_whatever_is_typed(names, words, digits):
    text = f"{words}{names} {digits}"
    edges = [edge for mask in Masker([names]).find(text) for edge in mask[:2]]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
    assert all(start < end for start, end in zip(edges[::2], edges[1::2], strict=True))
