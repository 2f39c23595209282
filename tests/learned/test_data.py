"""The training data, and whether the shipped encoder and its figures come from it."""

import json
from collections import Counter

import pytest

from secondlook.backends.onnx import ENCODER
from secondlook.readers.learned.heads import DATA, load_heads
from tests.support import needs_shared
from training.dataset import development
from training.dataset.inputs import hash_of, own_inputs, shared_inputs
from training.dataset.shared import FILES, side
from training.dataset.written import read_file
from training.pages import MODEL_CARD

RECORDED = json.loads((DATA / "heads.json").read_bytes())["inputs"]


def test_the_encoder_was_trained_on_the_data_as_it_stands():
    assert own_inputs().items() <= RECORDED.items(), "run scripts/train"


@needs_shared
def test_the_encoder_was_trained_on_this_shared_data():
    assert shared_inputs().items() <= RECORDED.items(), "run scripts/train"


def test_the_thresholds_and_the_figures_are_those_of_this_encoder():
    assert load_heads().version == hash_of(ENCODER.iterdir()), "run scripts/train"
    assert load_heads().version in MODEL_CARD.read_text(encoding="utf-8"), "run scripts/accuracy"


def test_no_written_exchange_stands_twice_or_on_both_sides():
    exchanges = []
    for passage in (*development.written(), *development.written(test=True)):
        said = (passage.before.text if passage.before else "", passage.turn.text)
        if exchanges and exchanges[-1][-1] == said[0]:
            exchanges[-1] += said[1:]
        else:
            exchanges.append(said)
    counts = Counter("\n".join(each).lower() for each in exchanges)
    assert len(counts) > 10_000
    assert [text for text, count in counts.items() if count > 1] == []


@needs_shared
def test_no_test_group_reaches_training():
    held = {chat.group for chat in side(*FILES, test=True)}
    posts = (passage for _, passage in development.crisis_messages())
    seen = {
        each.group
        for rows in (development.labelled(), development.judged(), development.ordinary(), posts)
        for each in rows
    }
    assert seen
    assert seen.isdisjoint(held)
    assert {each.group for each in development.labelled(test=True)} <= held


def test_tags_mark_the_sentence_or_the_words_before_them(tmp_path):
    path = tmp_path / "sample.txt"
    path.write_text(
        "P: Hello. I quit.{event-work -event-money} and then i sold the car{event-money ?event-life} {x}\n\n"
        "# Known:\np: context\nC: {fiction}One.\\nTwo.\n"
    )
    first, second = read_file(path)
    assert [first.turn.text[mark.start : mark.end].strip() for mark in first.marks] == [
        "I quit.",
        "and then i sold the car",
    ]
    assert first.present == {"event-work", "event-money"}
    assert "event-sleep" in first.absent
    assert "event-life" not in first.absent
    assert (second.before.text, second.turn.text, second.known) == ("context", "One.\nTwo.", {"fiction"})


def test_a_label_of_the_other_speaker_is_refused(tmp_path):
    (path := tmp_path / "sample.txt").write_text("P: Hello.\nC: I quit.{event-work}\n")
    with pytest.raises(ValueError, match=r"sample\.txt:2: event-work"):
        list(read_file(path))
