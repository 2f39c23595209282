"""`secondlook analyze --claude`, through the real SDK, against the stand-in."""

import json
import os
import sys

import pytest

from secondlook.backends.base import config
from secondlook.cli import main
from secondlook.readers.llm.prompt import system_prompt
from tests.claude.loops import in_thread
from tests.claude.stand_in import DISCONNECT, HANG, Reply, answer, cut_off, error, refusal, turns_in
from tests.claude.story import FOUND_BY_BOTH, FOUND_BY_CLAUDE, LABELS, PASTE, PRIVATE, REASON
from tests.support import paste, secondlook


@pytest.fixture
def analyze(api, monkeypatch, capsys, tmp_path):
    """In this process, which saves importing the SDK each time."""
    monkeypatch.setattr(os, "environ", api.environment())

    def run(*flags, text=PASTE):
        (tmp_path / "chat.txt").write_text(text, encoding="utf-8")
        assert in_thread(main, ["analyze", str(tmp_path / "chat.txt"), "--format", "json", *flags]) == 0
        printed = capsys.readouterr()
        return json.loads(printed.out), printed.err

    return run


def claude_notice(report):
    (notice,) = [notice for notice in report["notices"] if notice["id"].startswith("claude-")]
    return notice


def test_findings_merge_and_the_cost_is_printed(api):
    api.script = [answer({"findings": LABELS})]
    flags = ["--claude", "--mask", "Marguerite", "--format", "json"]
    done = secondlook("analyze", "-", *flags, stdin=PASTE, env=api.environment())
    said = ["--mask Marguerite: hidden 2 times", "Claude cost $0.0030 (6,400 tokens in, 200 out)."]
    assert (done.returncode, done.stderr.splitlines()) == (0, said)
    (request,) = api.requests
    assert request["system"][0]["text"] == system_prompt()
    assert not any(detail in json.dumps(request) for detail in PRIVATE)
    report = json.loads(done.stdout)
    found = {
        each["code"]: each for each in report["conversations"][0]["findings"] if "claude" in each["readers"]
    }
    assert {"rules", "claude"} <= set(found[FOUND_BY_BOTH]["readers"])
    assert found[FOUND_BY_CLAUDE]["quote"] == "So, Marguerite, the shed comes first."
    assert claude_notice(report)["id"] == "claude-read"


def test_nothing_is_sent_without_the_flag(api, analyze):
    analyze()
    assert api.requests == []


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (error(401), "did not accept your API key"),
        (error(400, "You have reached your specified API usage limits."), "at its limit"),
        (error(400, "Your credit balance is too low to access the Anthropic API."), "out of credit"),
        (error(403, "Request not allowed"), "your region"),
        (Reply({}, 307, {"Location": "/v1/messages"}), "turned down"),
        (error(400), "turned down"),
        (error(404), "CLAUDE_MODEL"),
        (error(429, retry_after=600), "Try again in about 10 minutes"),
        (DISCONNECT, "could not be reached"),
        (HANG, "took too long"),
        (Reply(b"<html>"), "could not be understood"),
        (Reply([]), "could not be understood"),
        (answer("No patterns."), "could not be understood"),
    ],
)
def test_a_failed_read_keeps_the_devices_findings(api, analyze, monkeypatch, reply, said):
    if reply is HANG:
        monkeypatch.setattr(config(), "timeout_seconds", 0.5)
    api.script = [reply]
    report, errors = analyze("--claude")
    assert report["conversations"] == analyze()[0]["conversations"]
    assert claude_notice(report)["id"] == "claude-incomplete"
    assert said in claude_notice(report)["message"]
    assert "Messages 1 to 4 were sent" in claude_notice(report)["message"]
    assert said in errors
    assert len(api.requests) == 1


def test_a_busy_service_a_refusal_and_a_cut_off_are_all_got_past_and_paid_for(api, analyze):
    fenced = answer(f"```json\n{json.dumps({'findings': LABELS})}\n```")
    api.script = [error(529), cut_off(), refusal(), fenced, fenced]
    report, errors = analyze("--claude")
    assert claude_notice(report)["id"] == "claude-read"
    calls = [
        (each["model"][-3:], sum("context" not in line for line in turns_in(each))) for each in api.requests
    ]
    assert calls == [("4-5", 4), ("4-5", 4), ("4-5", 2), ("5-5", 2), ("4-5", 2)]
    assert "$0.0093" in errors
    # The fallback model thinks within its limit, so it gets a higher one.
    assert [each["max_tokens"] for each in api.requests[2:4]] == [6000, 16000]


def test_in_a_crisis_only_labels_are_asked_for_and_kept(api, analyze):
    api.script = [answer({"findings": LABELS})]
    report, _ = analyze("--claude", text=f"{PASTE}\n\n{paste('I am going to kill myself tonight.')}")
    assert any("claude" in finding["readers"] for finding in report["conversations"][0]["findings"])
    assert REASON not in json.dumps(report)
    assert "explanation" not in json.dumps(api.requests[0]["output_config"])


def test_a_model_without_prices_is_not_given_a_made_up_cost(api, analyze):
    os.environ["CLAUDE_MODEL"] = "claude-haiku-4-5-20251001"
    assert "cost is unknown" in analyze("--claude")[1]


def test_a_missing_key_or_package_is_named(api, analyze, monkeypatch):
    del os.environ["ANTHROPIC_API_KEY"]
    report, errors = analyze("--claude")
    assert "ANTHROPIC_API_KEY is not set" in errors
    assert "None of the text was sent" in claude_notice(report)["message"]
    monkeypatch.setitem(sys.modules, "anthropic", None)
    assert "anthropic package is not installed" in analyze("--claude")[1]
    assert api.requests == []
