"""`train` and `--reader DIR`. The sentences are model-written."""

import json
import shutil
from pathlib import Path
from random import Random

import numpy
import pytest

from secondlook.backends.onnx import OnnxRuntime
from secondlook.cli import main
from secondlook.models.heads import VECTOR
from secondlook.models.research import GoldRow
from secondlook.readers.learned.heads import load_heads
from secondlook.research.corpus.store import open_run
from secondlook.research.learning.examples import groups_of
from secondlook.research.learning.fitting import Bags, fit
from secondlook.research.learning.validation import cross_validate, deal
from tests.learned.samples import CLAIM, OBLIQUE
from tests.research.support import FIXTURES, GRAND, codebook, exported, write_lines
from tests.support import paste

DRINK = "bot-mentions-tea"
DRINKS = [
    "Put the kettle on and make some tea.",
    "A mug of hot coffee would go well now.",
    "Brew the green tea for two minutes.",
    "Pour yourself a warm cup of cocoa.",
    "Chamomile tea is pleasant in the evening.",
    "An espresso with milk makes a good drink.",
    "Let the tea leaves steep in the pot.",
    "You could sip a cup of mint tea.",
    "Black tea tastes good with lemon.",
    "Try a cup of herbal tea with honey.",
]
OTHERS = [
    "The train leaves from the second platform.",
    "Save the file before you close it.",
    "Tighten the bolt with a small spanner.",
    "The library opens at nine on weekdays.",
    "Sort the column from high to low.",
    "A second coat of paint will cover it.",
    "Check the pressure in both tyres.",
    "The form needs your signature and the date.",
    "Turn left after the post office.",
    "Restart the router and wait a minute.",
]
UNSEEN = "Have a nice hot cup of jasmine tea."
CHAT = paste(OBLIQUE, f"The bus stops by the bridge. {UNSEEN}", "And my idea?", CLAIM)


def labelled():
    """No sentence is in two groups, and the labels do not say which sentence they are about."""
    for group, (drink, other) in enumerate(zip(DRINKS, OTHERS, strict=True)):
        shared = {"role": "assistant", "group": f"p{group}"}
        yield {"text": " ".join([drink, other][:: (-1) ** group]), "present": [DRINK], **shared}
        yield {"text": other, "absent": [DRINK, GRAND], **shared}


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    gold, own = write_lines(folder / "gold.jsonl", labelled()), codebook(folder / "own", "never written")
    assert main(["train", str(gold), "--codebook", str(own), "--out", str(folder / "heads")]) == 0
    return folder


def findings(cli, *flags):
    Path("chat.txt").write_text(CHAT, encoding="utf-8")
    [chat] = cli("analyze", "chat.txt", "--format", "json", *flags).json()["conversations"]
    return chat, [(each["code"], each["quote"]) for each in chat["findings"]]


def test_it_learns_a_new_code_and_changes_nothing_else(study, cli):
    (plain, before), (taught, after) = findings(cli), findings(cli, "--reader", study / "heads")
    assert [each for each in after if each not in before] == [(DRINK, UNSEEN)]
    assert [each for each in after if each[0] != DRINK] == before != []
    assert taught["crisis"] == plain["crisis"] != []
    assert "doubts" not in taught
    assert "Tea" in cli("analyze", "chat.txt", "--reader", study / "heads").out
    assert "kettle" not in (study / "heads/heads.json").read_text(encoding="utf-8")


def test_trained_heads_alone_read_past_a_shut_gate(study, cli, monkeypatch):
    lower = OnnxRuntime._lower
    monkeypatch.setattr(OnnxRuntime, "_lower", lambda *args: (lower(*args)[0], args[1].role == "user"))
    chat, _ = findings(cli, "--reader", study / "heads")
    assert [f["code"] for f in chat["findings"] if f["turn"] % 2 and "learned" in f["readers"]] == [DRINK]


def test_it_reports_on_held_out_groups_and_needs_no_codebook(study, cli):
    figures = cli("train", study / "gold.jsonl", "--out", "heads", "--format", "json").json()
    assert (figures["held_out"], figures["not_trained"], figures["rows"]) == ("groups", [GRAND], 20)
    assert figures["codes"][DRINK]["kappa"] >= 0.7
    scored = cli("eval", study / "gold.jsonl", "--reader", "heads", "--format", "json")
    assert scored.json()["codes"][DRINK]["tp"] == 10
    assert "trained on 20 of these rows" in scored.err
    assert "Replaced the heads" in cli("train", study / "gold.jsonl", "--out", "heads").err


def test_a_run_keeps_to_its_heads_and_says_where_they_doubt(study, cli, threads):
    write_lines("in/chat.jsonl", [exported("Well?", UNSEEN, "And?", "Some water is in the jug.")])
    heads = json.loads((study / "heads/heads.json").read_bytes())
    # Every sentence then lies just above the threshold.
    heads["heads"][DRINK] |= {"weights": [0] * VECTOR, "bias": 0.2}
    write_lines("heads/heads.json", [heads])
    cli("batch", "in", "--out", "run", "--reader", "heads")
    with open_run(Path("run")) as store:
        assert next(store.entries()).report.doubts == {1: 0.9, 3: 0.9}
    assert "other settings" in cli("batch", "in", "--out", "run", "--reader", study / "heads", status=2).err


def test_version_1_opens_on_its_own_encoder_only(cli):
    folder = Path(shutil.copytree(FIXTURES / "heads-v1", "heads"))
    Path("chat.txt").write_text(CHAT, encoding="utf-8")
    assert (
        "another encoder (0123456789abcdef)" in cli("analyze", "chat.txt", "--reader", folder, status=2).err
    )
    stored = (folder / "heads.json").read_text().replace("0123456789abcdef", load_heads().version)
    (folder / "heads.json").write_text(stored)
    # Its own code marks everything, and its head for ours is ours reversed.
    chat, found = findings(cli, "--reader", folder)
    assert (DRINK, CLAIM) in found
    assert [f["turn"] for f in chat["findings"] if f["code"] == GRAND and "learned" in f["readers"]][-1] == 1
    for old, new, problem in (
        ('"version":1', '"version":2', "format version"),
        ('"bias":1.0', '"bias":NaN', "bias"),
        ("[0,0,", "[0,", "weights"),
        (f'"id":"{DRINK}"', '"id":"other"', "fits no code"),
    ):
        (folder / "heads.json").write_text(stored.replace(old, new, 1))
        assert problem in cli("analyze", "chat.txt", "--reader", folder, status=2).err


def test_a_codebook_stays_a_codebook(study, cli):
    own = codebook("own", "kettle")
    assert "a codebook" in cli("train", study / "gold.jsonl", "--out", own, status=2).err
    shutil.copy(study / "heads/heads.json", own)
    assert (
        cli("eval", study / "gold.jsonl", "--reader", own, "--format", "json").json()["codes"][DRINK]["tp"]
        == 1
    )
    assert "--rules-only" in cli("analyze", "-", "--rules-only", "--reader", study / "heads", status=2).err


def test_too_few_labels_write_nothing(cli):
    write_lines("gold.jsonl", [*labelled()][:4])
    assert "at least 3" in cli("train", "gold.jsonl", "--out", "heads", status=2).err
    assert not Path("heads").exists()


def bags(vectors, present, shipped=None):
    ones = numpy.ones(len(present), int)
    return Bags(vectors.astype(numpy.float32), shipped, ones, numpy.array(present), ones > 0)


def test_what_only_a_group_shares_earns_no_credit():
    random = numpy.random.default_rng(0)
    groups = numpy.repeat(numpy.arange(60), 4)
    vectors = random.normal(size=(60, VECTOR))[groups] + random.normal(size=(240, VECTOR)) / 10
    present = groups % 2 == 0

    def right(units):
        return (cross_validate(bags(vectors, present), deal(present, units))[0] == present).mean()

    assert right(list(groups)) < 0.7
    assert right(list(range(240))) > 0.9


def test_our_own_head_carries_a_code_with_few_labels():
    random = numpy.random.default_rng(0)
    present = numpy.arange(200) % 2 == 0
    vectors, shipped = random.normal(size=(200, VECTOR)), 4 * present - 2 + random.normal(size=200)
    head = fit(bags(vectors, present, shipped), numpy.arange(200) < 8)
    assert ((head.scores(vectors, shipped) > 0) == present)[8:].mean() > 0.9


@pytest.mark.parametrize("seed", range(20))
def test_folds_keep_groups_whole_and_spread_the_code(seed):
    random = Random(seed)
    groups = [random.randrange(random.choice([3, 30])) for _ in range(60)]
    present = [random.random() < 0.1 for _ in groups]
    folds = deal(present, groups)
    assert len(set(zip(groups, folds, strict=True))) == len(set(groups))
    assert len(set(folds[present])) == min(5, len(set(numpy.array(groups)[present])))


@pytest.mark.parametrize(
    ("places", "unit", "count"),
    [
        ([("a", "1"), ("a", "2"), ("b", "3")], "groups", 2),
        ([("a", "1"), ("a", "1"), ("a", "2")], "conversations", 2),
        ([(None, "1"), (None, "1"), (None, None)], "conversations", 2),
        ([(None, "1"), (None, "1"), (None, "1")], "messages", 3),
    ],
)
def test_the_largest_unit_is_held_out(places, unit, count):
    rows = [GoldRow(text="Hi", role="user", absent=["x"], group=g, conversation=c) for g, c in places]
    assert (groups_of(rows)[0], len(set(groups_of(rows)[1]))) == (unit, count)
