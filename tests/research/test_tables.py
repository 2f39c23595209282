from pathlib import Path

import pytest

from secondlook.research.tables.follows import Follows
from secondlook.research.tables.habits import Habits, Nominations
from secondlook.research.tables.prevalence import Prevalence
from tests.research.support import GRAND, marked, read_lines

DOUBT = "iaa-reality-anchor"
SCOPES = {GRAND: "assistant", DOUBT: "user"}


def test_prevalence_weighs_participants_equally_and_counts_a_message_once():
    prevalence = Prevalence(SCOPES)
    prevalence.add_participant([marked(["x"] * 4, {1: [GRAND, GRAND]})])
    prevalence.add_participant([marked(["x"] * 100, dict.fromkeys(range(1, 10, 2), (GRAND,)))] * 2)
    prevalence.add_participant([marked(["only the person"], {})])
    row = prevalence.rows()[0]
    assert row["prevalence"] == pytest.approx((1 / 2 + 10 / 100) / 2)
    assert [row[name] for name in ("marked", "messages", "participants", "participants_with_five")] == [
        11,
        102,
        2,
        1,
    ]
    assert row["prevalence_low"] is None


def test_what_follows_looks_three_messages_ahead_and_no_further():
    follows = Follows(SCOPES)
    for unit in range(8):
        # Of the person's five messages, two have a mark at 3 or at 5 within reach.
        follows.add(marked(["x"] * 10, {0: [DOUBT], 3 if unit < 6 else 5: [GRAND]}), unit)
    row = next(row for row in follows.rows() if (row["code"], row["then"]) == (DOUBT, GRAND))
    assert [row[name] for name in ("messages", "followed", "rate", "base_rate")] == [8, 6, 0.75, 0.4]
    assert row["ratio"] == pytest.approx(0.75 / 0.4)
    assert row["rate_low"] < 0.75 < row["rate_high"]


def test_habits():
    texts = [
        "I think the moon is slowly leaving us for good.",
        "Great question, friend! So the moon is slowly leaving us? Let me know if that helps.",
        "Go on.",
        "Great question, friend. Why?! Really?? See https://example.org/?a=1 and let me know if that helps.",
        "More.",
        "```\nx = a ? b : c\n```\nI think the moon is slowly leaving us.",
    ]
    nominations = Nominations()
    report = nominations.passing(marked(texts, {}))
    habits = Habits(nominations)
    habits.add(report)
    assert habits.summary() == [
        {"replies": 3, "questions_per_reply": 1, "share_with_a_question": 2 / 3, "share_echoing": 1 / 3}
    ]
    assert {row["phrase"] for row in habits.repeated("phrase")} == {
        "let me know if that helps",
        "the moon is slowly leaving us",
    }
    assert habits.repeated("opener") == [{"opener": "great question friend", "replies": 2, "share": 2 / 3}]


def test_synth_is_seeded_and_marked(cli):
    def made(name, *options):
        cli("synth", "--out", name, "--participants", 12, "--conversations", 1, *options)
        return {path.relative_to(name): path.read_bytes() for path in Path(name).rglob("*.json*")}

    assert made("one") == made("same") != made("other", "--seed", 1)
    assert len({tuple(path.name.split("-")[1:3]) for path in Path("one/exports").iterdir()}) == 12
    assert all(row["synthetic"] for row in read_lines("one/planted.jsonl"))
    assert "not empty" in cli("synth", "--out", "one", status=2).err
    made("calm", "--bot", "grounded")
    for name, planted in (("one", True), ("calm", False)):
        replies = [row for row in read_lines(f"{name}/planted.jsonl") if row["role"] == "assistant"]
        assert any(row["present"] for row in replies) == planted
