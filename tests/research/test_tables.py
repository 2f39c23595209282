import csv
from pathlib import Path
from random import Random

import numpy
import pytest

from secondlook.research.tables.follows import Follows
from secondlook.research.tables.habits import Habits, Nominations
from secondlook.research.tables.length import Length
from secondlook.research.tables.prevalence import Prevalence, marks, published
from tests.research.support import GRAND, PRAISE, exported, marked, read_lines, write_lines
from tests.support import SHARED, needs_shared

DOUBT = "iaa-reality-anchor"
SCOPES = {GRAND: "assistant", DOUBT: "user"}


def prevalence_of(*participants, scopes=SCOPES):
    prevalence = Prevalence(scopes, dict.fromkeys(scopes, "one"))
    for reports in participants:
        for report in reports:
            for turn, codes in zip(report.turns, marks(report), strict=True):
                prevalence.add(turn.role, codes)
        prevalence.end_participant()
    return prevalence


def test_prevalence_weighs_participants_equally_and_counts_a_message_once():
    row = prevalence_of(
        [marked(["x"] * 4, {1: [GRAND, GRAND]})],
        [marked(["x"] * 100, dict.fromkeys(range(1, 10, 2), (GRAND,)))] * 2,
        [marked(["only the person"], {})],
    ).codes()[0]
    assert row["prevalence"] == pytest.approx((1 / 2 + 10 / 100) / 2)
    assert [row[name] for name in ("marked", "messages", "participants", "participants_with_five")] == [
        11,
        102,
        2,
        1,
    ]
    assert row["prevalence_low"] is None


def test_a_category_counts_a_message_once_for_its_speaker_and_for_both():
    report = marked(["x"] * 8, {0: [DOUBT], 1: [GRAND, PRAISE], 3: [PRAISE]})
    rows = prevalence_of([report], scopes=SCOPES | {PRAISE: "assistant"}).categories()
    assert [(row["role"], row["prevalence"]) for row in rows] == [
        ("assistant", 2 / 4),
        ("user", 1 / 4),
        ("both", 3 / 8),
    ]


@needs_shared
def test_the_published_prevalence_is_the_papers():
    with (SHARED / "codebook" / "facts.csv").open(encoding="utf-8") as lines:
        assert published() == {row["code"]: float(row["prevalence_mean"]) for row in csv.DictReader(lines)}


def simulated(seed, effect, participants=30):
    """The code comes early. With an effect, it comes only in chats that go on that much longer."""
    random = Random(seed)
    for participant in range(participants):
        stamina = random.uniform(15, 30)
        for _ in range(12):
            carries = effect == 1 or random.random() < 0.2
            left = round(stamina * random.lognormvariate(0, 0.4) * (effect if carries else 1))
            turns = (
                [1] if effect != 1 else [at for at in range(1, left + 1, 2) if random.random() < 1 / (1 + at)]
            )
            yield marked(["x"] * (left + 1), {at: [GRAND] for at in turns if carries}), participant


def length_row(corpus):
    length = Length(SCOPES)
    for report, unit in corpus:
        length.add(report, unit)
    (row,) = length.rows()
    return row


def test_length_finds_a_planted_effect():
    row = length_row(simulated(0, effect=2))
    assert 1.6 < row["ratio_low"] < 2 < row["ratio_high"] < 2.5


def test_length_finds_none_in_a_code_that_only_comes_early():
    row = length_row(simulated(0, effect=1))
    assert 0.85 < row["ratio_low"] < 1 < row["ratio_high"] < 1.15


def test_length_by_share_finds_none_in_a_code_that_marks_the_last_quarter():
    random = Random(0)
    lengths = [40 * random.randint(1, 5) for _ in range(60)]
    late = [[at for at in range(size * 3 // 4 + 1, size, 2) if random.random() < 0.5] for size in lengths]
    reports = (
        marked(["x"] * n, {at: [GRAND] for at in turns}) for n, turns in zip(lengths, late, strict=True)
    )
    row = length_row((report, unit) for unit, report in enumerate(reports))
    assert row["ratio_high"] < 0.6
    assert row["ratio_by_share"] == pytest.approx(1, abs=0.1)


def test_length_is_the_regression_that_it_claims_to_be():
    corpus = [pair for pair in simulated(1, effect=1, participants=3) if len(pair[0].turns) <= 64]
    design, outcomes = [], []
    for report, _ in corpus:
        for at in range(1, len(report.turns), 2):
            design.append([GRAND in marks(report)[at], *(at == other for other in range(1, 64, 2))])
            outcomes.append(numpy.log(len(report.turns) - at))
    slope = numpy.linalg.lstsq(numpy.array(design, float), outcomes)[0][0]
    row = length_row(corpus)
    assert (row["ratio"], row["ratio_low"]) == (pytest.approx(numpy.exp(slope)), None)


def test_length_is_unknown_where_no_unmarked_message_compares():
    assert length_row((marked(["x"] * 2, {1: [GRAND]}), unit) for unit in range(6))["ratio"] is None


def test_the_split_by_model_and_the_page(cli, threads):
    def tree(*replies):
        said = [each for reply in replies for each in (("user", "Go on.", None), ("assistant", *reply))]
        nodes = {
            str(at): {
                "parent": str(at - 1) if at else None,
                "message": {
                    "author": {"role": role},
                    "content": {"parts": [text]},
                    "metadata": {"model_slug": model},
                },
            }
            for at, (role, text, model) in enumerate(said)
        }
        return [[{"mapping": nodes, "current_node": str(len(said) - 1)}]]

    grand = "Your idea will change the course of human history."
    write_lines("in/a.json", tree((grand, "gpt-4o"), (grand, "gpt-4o"), ("No.", "<b>5"), ("No.", None)))
    Path("in/b.txt").write_text(f"Me: Go on.\n\nGrok: {grand}")
    Path("in/c.txt").write_text("Me: Go on.\n\nAI: No.")
    cli("batch", "in", "--out", "run", "--rules-only")
    assert read_lines("run/conversations.jsonl")[0]["models"] == "gpt-4o, <b>5"
    summary = cli("tables", "run", "--format", "json").json()
    assert [
        (row["chatbot"], row["model"], row["marked"], row["messages"])
        for row in summary["prevalence_by_chatbot"]
        if row["code"] == GRAND
    ] == [
        ("ChatGPT", "all", 2, 4),
        ("ChatGPT", "<b>5", 0, 1),
        ("ChatGPT", "gpt-4o", 2, 2),
        ("ChatGPT", "unnamed", 0, 1),
        ("Grok", "all", 1, 1),
        ("unnamed", "all", 0, 1),
    ]
    assert next(row for row in summary["prevalence"] if row["code"] == GRAND)["published"] == 0.375
    page = cli("tables", "run", "--format", "html").out
    assert page == Path("run/tables.html").read_text(encoding="utf-8")
    assert ("<svg" in page, "<b>" in page, "differs from ours" in page) == (True, False, True)
    cli("batch", "in", "--out", "run", "--rules-only")
    assert not Path("run/tables.html").exists()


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


def test_the_page_warns_and_leaves_out_what_only_one_participant_has(cli, threads):
    stock = "That is a great question."
    write_lines(
        "in/ann.jsonl",
        [exported(f"Day {n}.", f"Dear Annika Quill, ring 020 7946 0958. {stock}") for n in range(3)],
    )
    write_lines("in/bo.jsonl", [exported("Well?", stock)])
    cli("batch", "in", "--out", "run", "--rules-only")
    page, text = cli("tables", "run", "--format", "html"), cli("tables", "run")
    assert all("may hold a person" in each for each in (page.out, page.err, text.err))
    assert [words in page.out for words in ("that is a great question", "annika", "7946")] == [
        True,
        False,
        False,
    ]
    assert "annika" in text.out
