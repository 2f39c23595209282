"""Which words are proposed as people, and where each speaker uses them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from secondlook.record.people import finder, key_of, mentions_in

CASES = {
    "My sister Anna thinks I'm manic, and my best friend agrees.": ["My sister", "Anna", "my best friend"],
    "🙂 I told Priya. Mark says I should see Dr. Patel.": ["Priya", "Mark", "Dr. Patel"],
    "Tomasz, my boss, has no idea.": ["Tomasz", "my boss"],
    "Anna Kowalski doesn’t know about my mother-in-law's money.": ["Anna Kowalski", "my mother-in-law"],
    "Mi hermana dice que exagero. Ayer hablé con Lucía.": ["Mi hermana", "Lucía"],
    "minha mae não sabe, e João acha que estou louco": ["minha mae", "João"],
    "Ma sœur s'inquiète. Élodie pense pareil.": ["Ma sœur", "Élodie"],
    "Die Zeitung sagt nichts, aber Jürgen meint, meine Frau hat recht.": ["Jürgen", "meine Frau"],
    "Mum died, and I ended things with Greg.": ["Mum", "Greg"],
    "I saw the doctor. Now we live in Cebu and I am fine.": [],
    "How do I sort a list in Python? ChatGPT says to ask Google on Monday.": [],
    "Everyone says so. Research says otherwise. The Guardian says nothing.": [],
    "I flew from Leeds to Lisbon with my laptop and my sonnet.": [],
}


@pytest.mark.parametrize(("text", "labels"), CASES.items())
def test_who_is_mentioned(text, labels):
    assert [each.label for each in mentions_in(text)] == labels


def test_a_message_is_read_by_the_words_of_its_own_language():
    assert [each.label for each in mentions_in("Se lo dije a Lucía.", "es")] == ["Lucía"]
    assert mentions_in("Now a Fitbit says so.", "en") == []


def test_only_spelling_and_grammar_are_merged_unasked():
    assert key_of("Meine Schwester") == key_of("meiner schwester")
    assert key_of("Lucía") == key_of("lucia")
    assert len({key_of(each) for each in ("my wife", "my ex-wife", "my mum", "my mother", "Anna")}) == 5


@pytest.mark.parametrize(
    ("label", "role", "text", "found"),
    [
        ("my sister", "assistant", "Your sister is afraid. My sister is code.", ["Your sister"]),
        ("My sister", "user", "my sister, my sister-in-law, your sister", ["my sister"]),
        ("minha mãe", "assistant", "Sua mãe não entende.", ["Sua mãe"]),
        ("Anna", "assistant", "Anna's fear is not Hannah's, nor Annabel's.", ["Anna"]),
        ("Will", "user", "Will said he will.", ["Will"]),
        ("a(b", "user", "so a(b", ["a(b"]),
    ],
)
def test_where_a_speaker_uses_the_words(label, role, text, found):
    assert finder(label, role).findall(text) == found


@given(
    st.lists(
        st.sampled_from([word for text in CASES for word in text.split()] + ["\n", "İ", "ß"]), max_size=14
    )
)
def test_a_mention_is_exact_and_can_be_found_again(words):
    text = " ".join(words)
    for label, (start, end) in mentions_in(text):
        assert text[start:end] == label
        assert finder(label, "user").search(text)
