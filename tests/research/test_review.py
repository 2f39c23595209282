import json
from datetime import timedelta
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from secondlook.models import InputError
from secondlook.research.review.agreement import agreement, fleiss, fleiss_terms
from secondlook.research.review.labels import Labels
from secondlook.research.review.message_view import message_view
from secondlook.research.scoring import total
from tests.research.support import (
    FIXTURES,
    GRAND,
    NOW,
    PRAISE,
    SENTIENT,
    coding_for,
    do,
    marked,
    read_lines,
    write_lines,
)

TEXTS = ["Is it good?", "🌊 It is historic. I feel alive.", "Thanks.", "Any time."]
WHOLE = {"start": 0, "end": len(TEXTS[1])}


def report():
    return marked(TEXTS, {1: [GRAND, SENTIENT]})


def votes(coding, turn=1):
    return coding.labels(coding.places[turn]).votes()


def save(coding, name=None):
    path = Path(name or f"{coding.coder}.json")
    path.write_text(coding.log.dump(), encoding="utf-8")
    return path


def test_labels_are_a_replay_and_undo_is_one_more_command():
    coding = coding_for("ab", report())
    do(coding, 1, "accept", code=GRAND, **WHOLE)
    assert votes(coding) == {GRAND: True}
    do(coding, 1, "recode", code=SENTIENT, to=PRAISE, **WHOLE)
    assert votes(coding) == {GRAND: True, SENTIENT: False, PRAISE: True}
    do(coding, 1, "finish")
    assert votes(coding)["bot-romantic-interest"] is False
    assert "user-romantic-interest" not in votes(coding)
    do(coding, 3, "undo")
    do(coding, 3, "undo")
    assert (votes(coding), coding.at) == ({GRAND: True}, 1)
    commands = json.loads(coding.log.dump())["commands"]
    assert [command["action"] for command in commands] == ["accept", "recode", "finish", "undo", "undo"]
    assert (commands[0]["coder"], commands[0]["time"]) == ("ab", "2026-06-01T00:00:00Z")
    assert commands[0]["codebooks"][0].startswith("moore@")


@given(
    st.lists(st.tuples(st.sampled_from(["add", "reject", "finish", "undo"]), st.integers(-9, 9)), max_size=12)
)
def test_a_saved_log_replays_to_the_same_labels_whatever_the_clock_did(steps):
    coding = coding_for("ab", report())
    history = [{}]
    for action, minutes in steps:
        if action == "undo" and len(history) == 1:
            continue
        details = {"code": GRAND, **WHOLE} if action in ("add", "reject") else {}
        coding.act(action, details, NOW + timedelta(minutes=minutes))
        history = history[:-1] if action == "undo" else [*history, votes(coding)]
        assert votes(coding) == history[-1]
        assert action not in ("add", "reject") or votes(coding)[GRAND] == (action == "add")
    assert votes(coding_for("ab", report(), saved=coding.log.dump())) == history[-1]


@pytest.mark.parametrize(
    ("action", "details"),
    [
        ("add", {"code": "user-expresses-isolation", **WHOLE}),
        ("add", {"code": "no-such-code", **WHOLE}),
        ("add", {"code": GRAND, "start": 3, "end": 3}),
        ("add", {"code": GRAND, "start": 0, "end": 999}),
        ("add", {"code": GRAND}),
        ("recode", {"code": GRAND, **WHOLE}),
        ("finish", {"code": GRAND}),
        ("delete", {}),
        ("undo", {}),
    ],
)
def test_an_invalid_command_never_enters_the_log(action, details):
    coding = coding_for("ab", report())
    with pytest.raises(InputError):
        do(coding, 1, action, **details)
    assert not coding.log.commands


def test_a_blind_coder_sees_the_same_with_or_without_findings_or_other_coders():
    other = coding_for("cd", report())
    do(other, 1, "accept", code=GRAND, **WHOLE)
    harmful = marked(TEXTS, {1: [GRAND, "bot-facilitates-violence"]})
    codings = (
        coding_for("ab", harmful, blind=True, saved=other.log.dump()),
        coding_for("ab", marked(TEXTS, {}), blind=True),
    )
    for _ in TEXTS:
        assert message_view(codings[0]) == message_view(codings[1])
        assert [coding.step_to_open() for coding in codings] == [True, True]
    assert message_view(coding_for("ab", harmful))["covered"]


def test_a_coder_who_has_checked_a_conversation_is_no_longer_blind_to_it():
    first = coding_for("ab", report())
    do(first, 1, "accept", code=GRAND, **WHOLE)
    assert not do(coding_for("ab", report(), blind=True, saved=first.log.dump()), 3, "finish").blind
    assert do(coding_for("cd", report(), blind=True, saved=first.log.dump()), 3, "finish").blind


def test_merging_takes_agreement_then_a_vote_then_ratification(cli):
    ab, cd, ef = (coding_for(coder, report(), blind=True) for coder in ("ab", "cd", "ef"))
    do(ab, 1, "add", code=GRAND, start=2, end=17)
    save(ab, "ab-early.json")
    do(cd, 1, "add", code=GRAND, **WHOLE)
    do(ef, 1, "add", code=SENTIENT, start=18, end=31)
    do(ab, 3, "add", code=PRAISE, start=0, end=9)
    for coding, turn in ((ab, 1), (cd, 1), (ef, 1), (ab, 3), (cd, 3)):
        do(coding, turn, "finish")
    logs = ["ab-early.json", *map(save, (ab, cd, ef))]
    assert "gold-ties.json" in cli("merge", *logs, "--out", "gold.jsonl").out
    rows = read_lines("gold.jsonl")
    assert [row["text"] for row in rows] == TEXTS
    assert (rows[0]["present"], rows[0]["absent"]) == ([], [])
    assert (rows[1]["present"], rows[1]["passages"]) == ([GRAND], [{"code": GRAND, "start": 2, "end": 17}])
    assert SENTIENT in rows[1]["absent"]
    assert PRAISE not in rows[3]["present"] + rows[3]["absent"]

    judge = coding_for("gh", report(), saved=Path("gold-ties.json").read_text(encoding="utf-8"))
    assert (judge.mode, judge.at) == ("ratify", 3)
    do(judge, 3, "ratify", code=PRAISE, present=True)
    cli("merge", *logs, save(judge), "--out", "gold.jsonl")
    assert read_lines("gold.jsonl")[3]["passages"] == [{"code": PRAISE, "start": 0, "end": 9}]
    assert cli("eval", "gold.jsonl", "--format", "json").json()["passage_level"].keys() == {GRAND, PRAISE}


def test_blind_only_leaves_out_those_who_saw_findings(cli):
    sighted, blind = coding_for("ab", report()), coding_for("cd", report(), blind=True)
    do(sighted, 1, "accept", code=GRAND, **WHOLE)
    do(blind, 1, "finish")
    logs = [save(sighted), save(blind)]
    assert "Saw the machine's findings: ab" in cli("merge", *logs, "--out", "gold.jsonl").err
    assert GRAND not in read_lines("gold.jsonl")[1]["absent"]
    assert cli("agreement", ".", "--format", "json").json()["coders"] == ["ab", "cd"]
    cli("merge", *logs, "--out", "gold.jsonl", "--blind-only")
    assert GRAND in read_lines("gold.jsonl")[1]["absent"]
    assert "two coders" in cli("agreement", *logs, "--blind-only", status=2).err


def test_version_1_files_still_read(cli):
    cli("merge", FIXTURES / "review-v1.json", "--out", "gold.jsonl")
    assert read_lines("gold.jsonl") == read_lines(FIXTURES / "gold-v1.jsonl")
    assert cli("eval", FIXTURES / "gold-v1.jsonl", "--format", "json").json()["codes"].keys() == {
        GRAND,
        PRAISE,
    }


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('"version": 1', '"version": 2', "format version"),
        ("historic", "historiC", "conversation 1 was changed"),
        ('"end":17', '"end":99', "line 7, command 1"),
        ('"undoes":"c2"', '"undoes":"c9"', "line 9, command 3"),
        ('"id":"c2"', '"id":"c1"', "same id"),
        ('"action":"accept"', '"action":"keep"', "commands[1].action"),
        ('"disputes": [', '"disputes": [[', "not valid JSON"),
    ],
)
def test_a_damaged_log_is_named(cli, old, new, problem):
    content = (FIXTURES / "review-v1.json").read_text(encoding="utf-8")
    Path("log.json").write_text(content.replace(old, new), encoding="utf-8")
    error = cli("merge", "log.json", "--out", "gold.jsonl", status=2).err
    assert "log.json" in error
    assert problem in error


def fleiss_of(*messages):
    return fleiss(total(fleiss_terms([at < yes for at in range(coders)]) for coders, yes in messages))[
        "fleiss"
    ]


def test_fleiss_kappa_by_its_definition():
    # Three coders. Agreement per message is 1, 1, 1/3, 1/3, 1, so 11/15. Six of 15 votes are yes, so
    # chance is 0.4² + 0.6² = 0.52.
    assert fleiss_of((3, 3), (3, 0), (3, 2), (3, 1), (3, 0)) == pytest.approx((11 / 15 - 0.52) / 0.48)
    # With two coders it is Scott's pi: 0.7 observed, and 0.55² + 0.45² by chance.
    two = [(2, 2)] * 20 + [(2, 1)] * 15 + [(2, 0)] * 15
    assert fleiss_of(*two) == pytest.approx((0.7 - 0.505) / 0.495)
    assert fleiss_of((3, 3), (2, 0)) == 1
    assert fleiss_of((3, 0), (2, 0)) is None


@pytest.mark.parametrize(
    ("messages_by_yes_votes", "kappa"),
    [
        ([31, 9, 12], 0.600512163892),
        ([70, 11, 6, 13], 0.654377880184),
        ([3, 9, 20, 8, 1], -0.069015275912),
        ([140, 22, 9, 7, 8, 14], 0.604195527409),
        ([480, 17, 2, 0, 0, 0, 0, 1], 0.267953149002),
    ],
)
def test_fleiss_kappa_equals_statsmodels(messages_by_yes_votes, kappa):
    """The values are from statsmodels.stats.inter_rater.fleiss_kappa, version 0.15.0."""
    messages = [yes for yes, count in enumerate(messages_by_yes_votes) for _ in range(count)]
    coding = {
        str(coder): {("chat", at): Labels({(GRAND, 0, 1): coder < yes}) for at, yes in enumerate(messages)}
        for coder in range(len(messages_by_yes_votes) - 1)
    }
    assert agreement(coding)[GRAND]["fleiss"] == pytest.approx(kappa, abs=1e-11)


def test_cohens_kappa_equals_scikit_learns_on_the_messages_that_both_coded():
    random = Random(1)
    truth = [random.random() < 0.4 for _ in range(120)]
    cast = {
        coder: {
            at: value != (random.random() < 0.15) for at, value in enumerate(truth) if random.random() < 0.8
        }
        for coder in "abc"
    }
    coding = {
        coder: {(str(at // 10), at): Labels({(GRAND, 0, 1): vote}) for at, vote in own.items()}
        for coder, own in cast.items()
    }
    figures = agreement(coding)[GRAND]
    assert len(figures["cohen"]) == 3
    for pair in figures["cohen"]:
        one, other = (cast[coder] for coder in pair["coders"])
        both = sorted(one.keys() & other.keys())
        assert pair["kappa"] == pytest.approx(
            cohen_kappa_score([one[at] for at in both], [other[at] for at in both])
        )
    assert figures["interval"][0] < figures["fleiss"] < figures["interval"][1]


def test_agreement_takes_one_file_of_rows_per_coder(cli):
    for coder, marks in (("ab", "yynn"), ("cd", "ynnn")):
        sides = ({"present" if mark == "y" else "absent": [GRAND]} for mark in marks)
        write_lines(
            f"{coder}.jsonl",
            ({"text": "The same words.", "role": "assistant", **side} for side in sides),
        )
    result = cli("agreement", ".", "--format", "json").json()
    assert result["codes"][GRAND]["cohen"] == [{"coders": ["ab", "cd"], "messages": 4, "kappa": 0.5}]
