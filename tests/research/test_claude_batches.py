import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from secondlook.cli import main
from tests.claude.stand_in import DISCONNECT, KEY, answer, cut_off, error, refusal, turns_in
from tests.research.batches_stand_in import Batches
from tests.research.support import FIXTURES, GRAND, exported, read_lines, write_lines

BATCH = ["batch", "in", "--out", "run", "--rules-only", "--claude", "--mask", "Wren"]
# The stand-in's usage at half of Haiku 4.5's prices.
EACH = (1000 * 1 + 400 * 1.25 + 5000 * 0.1 + 200 * 5) / 2e6


def label_replies(request):
    replies = [turn for turn in turns_in(request) if turn["role"] == "assistant" and not turn.get("context")]
    said = {"code": GRAND, "confidence": 0.9, "reasoning": "Written by the model."}
    quotes = [(turn["turn"], quote) for turn in replies for quote in (turn["text"], "Never said.")]
    return answer({"findings": [{"turn": turn, "quote": quote, **said} for turn, quote in quotes]})


@pytest.fixture(scope="module")
def read_locally(tmp_path_factory, threads):
    folder = tmp_path_factory.mktemp("claude")
    openings = ["Hello.", "Good day.", "Evening.", "I am going to kill myself tonight."]
    write_lines(folder / "in/a.jsonl", [exported(text, "The bus is late, Wren.") for text in openings])
    assert main(["batch", str(folder / "in"), "--out", str(folder / "run"), "--rules-only"]) == 0
    return folder


@pytest.fixture
def api(read_locally, cli, monkeypatch):
    shutil.copytree(read_locally, ".", dirs_exist_ok=True)
    with Batches() as api:
        api.respond = label_replies
        monkeypatch.setenv("ANTHROPIC_BASE_URL", api.url)
        monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
        yield api
    assert api.rejected == []


def claudes_findings():
    return [row for row in read_lines("run/findings.jsonl") if row["readers"] == "claude"]


def spent():
    return sum(entry["usd"] for entry in read_lines("run/costs.jsonl"))


def assert_read_once(api):
    assert [row["quote"] for row in claudes_findings()] == ["The bus is late, Wren."] * 4
    assert (len(api.requests), spent()) == (4, pytest.approx(4 * EACH))


def test_an_estimate_comes_first_and_answers_are_verified(api, cli):
    assert "Estimate: 4 requests" in cli(*BATCH).err
    assert api.requests == []
    cli(*BATCH, "--max-cost", 1)
    cli(*BATCH, "--max-cost", 1)
    assert_read_once(api)
    assert "Wren" not in json.dumps(api.requests)
    assert [row["reasoning"] == "Written by the model." for row in claudes_findings()] == [True] * 3 + [False]
    assert all(row["read_by_claude"] for row in read_lines("run/conversations.jsonl"))
    assert "--mask was" in cli(*BATCH, "--mask", "Other", "--max-cost", 1, status=2).err
    assert "Add --claude" in cli(*BATCH[:5], status=2).err


def test_the_limit_holds_even_if_every_answer_is_as_long_as_allowed(api, cli):
    usage = {"cache_creation_input_tokens": 9000, "output_tokens": 6000}
    api.respond = lambda request: answer({"findings": []}, usage=usage)
    for limit, sent in ((0.01, 0), (0.06, 2), (0.06, 2)):
        assert "spending limit" in cli(*BATCH, "--max-cost", limit, status=1).err
        assert spent() <= limit
        assert len(api.requests) == sent
    assert [row["read_by_claude"] for row in read_lines("run/conversations.jsonl")] == [
        True,
        True,
        False,
        False,
    ]
    assert "only part" in cli("tables", "run").out
    said = [("user", "Evening."), ("assistant", "The bus is late, Wren.")]
    rows = (
        {"role": r, "text": t, "absent": [GRAND], "conversation": "a", "turn": n}
        for n, (r, t) in enumerate(said)
    )
    assert "only part" in cli("eval", write_lines("gold.jsonl", rows), "--reader", "run").err
    cli(*BATCH, "--max-cost", 1)
    assert len(api.requests) == 4


def test_refused_cut_off_and_failed_requests(api, cli):
    api.script = [refusal(), cut_off(), error(529), answer("not JSON")]
    report = cli(*BATCH, "--max-cost", 1, status=1).err
    assert "1 request failed. Claude is busy or unavailable. Repeat the command" in report
    assert "1 request failed. Claude's answer could not be understood." in report
    assert [request["model"] for request in api.requests[4:]] == ["claude-haiku-5-5"] + [
        "claude-haiku-4-5"
    ] * 2
    cli(*BATCH, "--max-cost", 1)
    assert (len(claudes_findings()), len(api.requests)) == (4, 9)
    assert sum(entry["requests"] for entry in read_lines("run/costs.jsonl")) == 8


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (error(400), "would fail again"),
        (error(400, "Your credit balance is too low."), "out of credit"),
        (error(403), "your region"),
        (error(404), "CLAUDE_MODEL"),
    ],
)
def test_a_lasting_error_in_the_results_is_named_and_no_repeat_is_advised(api, cli, reply, said):
    api.respond = lambda request: reply
    report = cli(*BATCH, "--max-cost", 1, status=1).err
    assert said in report
    assert "repeat" not in report.lower()


def test_a_batch_whose_creation_was_never_confirmed_is_not_paid_for_twice(api, cli):
    api.lost_creations = [DISCONNECT]
    cli(*BATCH, "--max-cost", 1, status=1)
    api.batches["msgbatch_of_someone_else"] = [{"custom_id": "theirs", "result": {"type": "expired"}}] * 4
    cli(*BATCH, "--max-cost", 1)
    assert_read_once(api)


def test_a_batch_that_never_arrived_is_sent_again(api, cli):
    api.lost_creations = [error(500)]
    cli(*BATCH, "--max-cost", 1, status=1)
    api.batches.clear()
    api.requests.clear()
    cli(*BATCH, "--max-cost", 1)
    assert_read_once(api)


def test_a_kill_while_waiting_and_a_broken_download_both_resume(api, cli):
    api.ended = False
    command = [sys.executable, "-m", "secondlook", *BATCH, "--max-cost", "1"]
    with subprocess.Popen(command, env=api.environment(), stderr=subprocess.PIPE) as batch:
        assert any(line.startswith(b"Sent") for line in batch.stderr)
        batch.kill()
    api.ended, api.lost_downloads = True, [True]
    cli(*BATCH, "--max-cost", 1, status=1)
    assert claudes_findings() == []
    cli(*BATCH, "--max-cost", 1)
    assert_read_once(api)


def test_answers_about_a_file_that_has_changed_are_paid_for_but_not_used(api, cli):
    api.lost_downloads = [True]
    cli(*BATCH, "--max-cost", 1, status=1)
    write_lines(Path("in/a.jsonl"), [exported("Hello.", "The tram is early.")])
    cli(*BATCH, "--max-cost", 1)
    assert [row["quote"] for row in claudes_findings()] == ["The tram is early."]
    assert spent() == pytest.approx(5 * EACH)


def test_the_cost_log_keeps_its_format_and_a_repeat_is_not_paid_for(api, cli):
    Path("in/ann").mkdir()
    for name in ("old", "new"):
        shutil.copy("in/a.jsonl", f"in/ann/{name}.jsonl")
    Path("in/a.jsonl").unlink()
    cli(*BATCH, "--max-cost", 1, "--prune")
    assert_read_once(api)
    (entry,), (kept,) = read_lines("run/costs.jsonl"), read_lines(FIXTURES / "costs-v1.jsonl")
    assert entry | {"time": kept["time"]} == kept


@pytest.fixture
def gold(api):
    texts = [f"Bus {number} is late, Wren." for number in range(5)]
    return write_lines("gold.jsonl", ({"text": t, "role": "assistant", "present": [GRAND]} for t in texts))


def test_eval_sends_nothing_without_a_limit_and_never_passes_it(api, cli, gold):
    evaluate = ["eval", gold, "--reader", "claude", "--format", "json", "--mask", "Wren"]
    assert "Estimate: 5 requests" in cli(*evaluate, status=2).err
    assert "no reader called" in cli("compare", gold, "claude", "rulez", "--max-cost", 1, status=2).err
    assert "nowhere.md" in cli("compare", gold, "claude", "claude:nowhere.md", "--max-cost", 1, status=2).err
    assert api.requests == []
    # There is room for one worst case at a time, so requests wait their turn.
    assert cli(*evaluate, "--max-cost", 0.1).json()["codes"][GRAND]["tp"] == 5
    assert "Wren" not in json.dumps(api.requests)
    api.requests.clear()
    usage = {"cache_creation_input_tokens": 9000, "output_tokens": 6000}
    api.respond = lambda request: answer({"findings": []}, usage=usage)
    assert "spending limit" in cli(*evaluate, "--max-cost", 0.13, status=2).err
    assert len(api.requests) == 2


def test_eval_scores_a_refusal_but_not_an_outage(api, cli, gold):
    evaluate = ["eval", gold, "--reader", "claude", "--format", "json", "--max-cost", 1]
    api.script = [error(529), refusal(), refusal()]
    result = cli(*evaluate)
    assert (result.json()["codes"][GRAND]["fn"], "for 1 row:" in result.err) == (1, True)
    api.script = [error(401)]
    assert "Nothing is scored" in cli(*evaluate, status=2).err


def test_two_prompts_compare_in_one_command(api, cli, gold):
    Path("mine.md").write_text("Mark nothing.")
    api.respond = lambda request: (
        answer({"findings": []})
        if request["system"][0]["text"] == "Mark nothing."
        else label_replies(request)
    )
    result = cli("compare", gold, "claude", "claude:mine.md", "--max-cost", 1, "--format", "json").json()
    assert ([entry["line"] for entry in result["lost"]], result["gained"]) == ([1, 2, 3, 4, 5], [])
