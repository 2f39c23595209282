import json
from contextlib import suppress
from io import BytesIO
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from secondlook.intake import Source, read_sources
from secondlook.models import InputError
from tests.intake import writers
from tests.intake.reading import FIXTURES, as_bytes, read, sample_files

WORDS = [
    "tea",
    "café",
    "it's",
    "“so”",
    "a,b",
    "x;y",
    "<b>",
    "&amp;",
    "🙂",
    "日本",
    "]",
    '"',
    "50%",
    "well—no",
]
sentences = st.lists(st.sampled_from(WORDS), min_size=1, max_size=6).map(lambda w: f"We like {' '.join(w)}.")
prose = st.lists(sentences, min_size=1, max_size=3, unique=True).map("\n".join)
any_text = st.text(st.characters(exclude_categories=("Cs", "Co", "Cc")) | st.just("\n"), min_size=1).filter(
    lambda text: text == text.strip()
)


def exchanges(texts):
    return st.lists(st.tuples(texts, texts), min_size=1, max_size=4).map(lambda pairs: list(sum(pairs, ())))


def alternating(texts):
    return [f"{'ua'[n % 2]} {text}" for n, text in enumerate(texts)]


@given(exchanges(any_text))
def test_any_text_and_its_time_survive_each_export(texts):
    for name, write in writers.TIMED.items():
        result = read(write(texts))
        assert result.turns == alternating(texts), name
        assert [turn.time for turn in result.conversations[0].turns] == [
            row[3] for row in writers.rows(texts)
        ]


@given(exchanges(prose))
def test_prose_survives_every_other_format(texts):
    for name, write in writers.OTHERS.items():
        assert read(write(texts)).turns == alternating(texts), name


def read_or_refuse(content):
    with suppress(InputError):
        result = read(content, password="reader@example.com")
        assert result.conversations
        for conversation in result.conversations:
            assert conversation.turns
            assert all(turn.text for turn in conversation.turns)
            conversation.model_dump_json()
        assert len(result.ids) <= 5 + 3 * len(result.conversations)


@settings(max_examples=200)
@given(
    st.sampled_from([b"", b"[", b'{"', b"PK\3\4", b"<html>", b"%PDF-1", b"{\\rtf", b"\xff\xfe"]), st.binary()
)
def test_arbitrary_bytes_give_conversations_or_our_error(opening, rest):
    read_or_refuse(opening + rest)


def mutated(content, random):
    start = random.randrange(len(content))
    end = start + random.choice([0, 1, 1, 4, 60, len(content)])
    other = random.randrange(len(content))
    patch = random.choice(
        [b"", random.randbytes(min(4, end - start)), content[other : other + 30], b'"', b"\n"]
    )
    return content[:start] + patch + content[end:]


@pytest.mark.parametrize("path", [*sample_files(), *sorted(FIXTURES.iterdir())], ids=lambda path: path.name)
def test_mutated_bytes_give_conversations_or_our_error(path):
    random = Random(path.name)
    for _ in range(25):
        read_or_refuse(mutated(path.read_bytes(), random))


def with_a_wrong_value(value, random):
    if not value or not isinstance(value, dict | list) or random.random() < 0.15:
        return random.choice([None, True, -1, 1e999, "", "\ud83d", [], {}, [[]], [None], {"a": {}}])
    key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    changed = value.copy()
    changed[key] = with_a_wrong_value(value[key], random)
    return changed


def test_wrong_values_give_conversations_or_our_error():
    random = Random(1)
    for write in (*writers.TIMED.values(), *writers.OTHERS.values(), writers.character_ai):
        if isinstance(document := write(["One.", "Two.", "Three.", "Four."]), dict | list):
            for _ in range(150):
                read_or_refuse(json.dumps(with_a_wrong_value(document, random)))


@pytest.mark.parametrize(
    "wrap",
    [
        lambda chats: chats,
        writers.lines,
        lambda chats: {"version": 2, "conversations": chats},
        lambda chats: b"<html><script>var jsonData = " + as_bytes(chats),
    ],
    ids=["list", "lines", "wrapper", "page"],
)
def test_a_large_export_is_read_a_conversation_at_a_time(wrap):
    content = as_bytes(wrap([writers.chatgpt(["Hello. " * 3000, "Hi."], f"{n}") for n in range(250)]))
    stream = BytesIO(content)
    places = [stream.tell() for _ in read_sources([Source("export", stream)])]
    assert len(places) == 250
    assert places == sorted(places)
    assert places[0] < len(content) / 4
