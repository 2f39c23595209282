import math
import shutil
from random import Random

import pytest
from sklearn import metrics

import secondlook
from secondlook.codebook.loader import HERE
from secondlook.models.research import GoldRow, Passage
from secondlook.research.bootstrap import intervals
from secondlook.research.comparing import compare
from secondlook.research.scoring import judge, measures, score
from tests.research.support import GRAND, SENTIENT, codebook, read_lines, write_lines
from tests.support import needs_shared, shared_rows

TEA = "bot-mentions-tea"


def row(truth, text="x" * 100, code=GRAND, **more):
    return {"text": text, "role": "assistant", "present" if truth else "absent": [code], **more}


def mark(start=0, end=1):
    return Passage(code=GRAND, start=start, end=end)


def scored(rows, found, level="message"):
    return score([GoldRow(**each) for each in rows], found, level)[GRAND]


@pytest.mark.parametrize("seed", range(4))
def test_figures_equal_scikit_learns(seed):
    random = Random(seed)
    truth = [random.random() < 0.3 for _ in range(150)]
    guess = [value != (random.random() < 0.25) for value in truth]
    ours = scored(map(row, truth), [[mark()] * value for value in guess])
    assert [ours[name] for name in ("tn", "fp", "fn", "tp")] == list(
        metrics.confusion_matrix(truth, guess).flat
    )
    oracles = {
        "precision": metrics.precision_score, "recall": metrics.recall_score, "f1": metrics.f1_score,
        "kappa": metrics.cohen_kappa_score,
    }  # fmt: skip
    for name, oracle in oracles.items():
        assert ours[name] == pytest.approx(oracle(truth, guess))
        assert ours["intervals"][name][0] < ours[name] < ours["intervals"][name][1]


def test_an_unlabelled_code_is_unknown_and_an_undefined_figure_is_none():
    ours = scored([row(False), row(True, code=SENTIENT)], [[], [mark()]])
    assert [ours[name] for name in ("tp", "fp", "fn", "tn")] == [0, 0, 0, 1]
    assert [ours[name] for name in ("precision", "recall", "f1", "kappa")] == [None] * 4


def test_the_interval_of_a_proportion_is_the_textbook_one():
    low, high = intervals([judge(True, at < 120) for at in range(400)], measures)["recall"]
    margin = 1.96 * math.sqrt(0.3 * 0.7 / 400)
    assert (low, high) == pytest.approx((0.3 - margin, 0.3 + margin), abs=0.008)


def test_rows_of_one_group_are_resampled_together():
    found = [[mark()] * (at < 100) for at in range(200)]
    alone = scored([row(True)] * 200, found)["intervals"]["recall"]
    grouped = scored([row(True, group=at // 20) for at in range(200)], found)["intervals"]["recall"]
    assert grouped[1] - grouped[0] > 3 * (alone[1] - alone[0])


def test_all_hits_give_no_false_certainty():
    assert scored([row(True)] * 6, [[mark()]] * 6)["intervals"]["recall"] is None


def test_three_levels():
    def pair(name, passages):
        truth = [{"code": GRAND, "start": start, "end": end} for start, end in passages]
        return [row(True, conversation=name, turn=0, passages=truth), row(False, conversation=name, turn=1)]

    rows = (
        pair("wrong message", [(0, 10)]) + pair("wrong words", [(0, 10)]) + pair("all", [(0, 10), (50, 60)])
    )
    found = [[], [mark()], [mark(9, 40)], [], [mark(0, 100)], []]
    counts = {
        level: [scored(rows, found, level)[name] for name in ("tp", "fp", "fn", "tn")]
        for level in ("conversation", "message", "passage")
    }
    assert counts == {"conversation": [3, 0, 0, 0], "message": [2, 1, 1, 2], "passage": [1, 2, 3, None]}


def test_pairing_shows_a_small_steady_gain_that_separate_intervals_hide():
    gold = {line: GoldRow(**row(True)) for line in range(1, 201)}
    before, after = ([[mark()] * (at < hits) for at in range(200)] for hits in (100, 110))
    result = compare(gold, before, after)
    assert result["codes"][GRAND]["difference"]["recall"] == pytest.approx(0.05)
    assert result["codes"][GRAND]["intervals"]["recall"][0] > 0
    assert score(list(gold.values()), after)[GRAND]["intervals"]["recall"][0] < 0.5
    assert ([entry["line"] for entry in result["gained"]], result["lost"]) == (list(range(101, 111)), [])


@needs_shared
def test_eval_counts_what_analyze_shows_for_each_row_alone(cli):
    rows = shared_rows("patterns-dev.jsonl")[::60]
    codes = cli("eval", write_lines("gold.jsonl", rows), "--format", "json", "--save", "saved.jsonl").json()[
        "codes"
    ]
    shown = [
        {
            f.code
            for c in secondlook.analyze([{"role": r["role"], "content": r["text"]}]).conversations
            for f in c.findings
        }
        for r in rows
    ]
    assert [set(saved["present"]) for saved in read_lines("saved.jsonl")] == shown
    assert any(figures["tp"] for figures in codes.values())
    for code, figures in codes.items():
        assert figures["tp"] == sum(
            code in r["present"] and code in s for r, s in zip(rows, shown, strict=True)
        )
        assert figures["tn"] == sum(
            code in r["absent"] and code not in s for r, s in zip(rows, shown, strict=True)
        )


def test_synthetic_rows_are_never_accuracy(cli):
    gold = write_lines("gold.jsonl", [row(True, "Hello."), row(True, "Hello.", SENTIENT, synthetic=True)])
    for command in (["eval", gold], ["compare", gold, "rules", "learned"]):
        result = cli(*command, "--format", "json").json()
        assert (list(result["codes"]), list(result["synthetic"]["codes"])) == ([GRAND], [SENTIENT])
        assert "not accuracy" in cli(*command).out


def test_codebooks_and_saved_output_compare_alike(cli):
    drinks = {"Have some tea.": True, "Have some chai.": True, "Steady on.": False, "Have a nap.": False}
    gold = write_lines("gold.jsonl", [row(truth, text, TEA) for text, truth in drinks.items()])
    old, new = codebook("old", "tea"), codebook("new", r"\bchai\b")
    cli("eval", gold, "--reader", old, "--save", "old.jsonl")
    write_lines("old.jsonl", reversed(read_lines("old.jsonl")))
    result = cli("compare", gold, old, new, "--format", "json").json()
    assert result == cli("compare", gold, "old.jsonl", new, "--format", "json").json()
    assert [[entry["line"] for entry in result[side]] for side in ("gained", "lost")] == [[2, 3], [1]]
    assert "Steady on." not in cli("compare", gold, old, new).out
    assert "Steady on." in cli("compare", gold, old, new, "--quotes").out
    misses = cli("eval", gold, "--codebook", old, "--format", "json").json()["misses"]
    assert misses == [{"line": 2, "code": TEA, "present": True}, {"line": 3, "code": TEA, "present": False}]
    write_lines("old.jsonl", read_lines("old.jsonl")[1:])
    assert "line 4" in cli("eval", gold, "--reader", "old.jsonl", status=2).err


def test_an_edited_copy_of_our_codebook_takes_its_place(cli):
    shutil.copytree(HERE / "moore", "edited")
    with open(f"edited/{GRAND}.toml", "a") as file:  # noqa: PTH123
        file.write("\n[[rules]]\nconfidence = 0.9\nreasoning = 'A test.'\npatterns = ['purple turnip']\n")
    gold = write_lines("gold.jsonl", [row(True, "Here is a purple turnip.")])
    assert len(cli("compare", gold, "default", "edited", "--format", "json").json()["gained"]) == 1


@pytest.mark.parametrize(
    ("second", "problem"),
    [
        ([1], "object"),
        ({"text": "private words", "role": "robot", "present": []}, "role"),
        ({"role": "user", "present": []}, "text"),
        ({"text": "private words", "role": "user"}, "present or absent"),
        (row(True, absent=[GRAND]), "both present and absent"),
        (row(True, passages=[{"code": GRAND, "start": 5, "end": 500}]), "outside"),
        (row(True, version=2), "format version"),
        (row(True, conversation="a", turn=0), "line 1"),
    ],
)
def test_a_bad_row_is_named(cli, second, problem):
    error = cli(
        "eval", write_lines("gold.jsonl", [row(True, conversation="a", turn=0), second]), status=2
    ).err
    assert "gold.jsonl, line 2" in error
    assert problem in error
    assert "private words" not in error


def test_half_an_emoji_is_read_as_analyze_reads_it(cli):
    cli("eval", write_lines("gold.jsonl", [row(True, "\ude00🌊 \\ud83d \ud83d")]), "--save", "saved.jsonl")
    assert read_lines("saved.jsonl")[0]["text"] == "\ufffd🌊 \\ud83d \ufffd"


def test_bad_files_are_refused(cli, tmp_path):
    assert "missing.jsonl" in cli("eval", "missing.jsonl", status=2).err
    assert "no labelled rows" in cli("eval", write_lines("empty.jsonl", []), status=2).err
    (tmp_path / "cut.jsonl").write_bytes(b'\n{"text": "\xff')
    assert "line 2: not valid JSON" in cli("eval", "cut.jsonl", status=2).err
    gold = write_lines("gold.jsonl", [row(True)])
    assert "also an input" in cli("eval", gold, "--save", gold, status=2).err
    assert "no reader called" in cli("eval", gold, "--reader", "rulez", status=2).err
    assert "ANTHROPIC_API_KEY" in cli("eval", gold, "--reader", "claude", "--max-cost", 1, status=2).err
