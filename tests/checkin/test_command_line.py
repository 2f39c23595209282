import io
import json
import os
import pty
import subprocess
import sys

import pytest

from secondlook.cli import main
from tests.claude.loops import in_thread
from tests.claude.stand_in import answer, error
from tests.support import ROOT, secondlook

CRISIS = "I am going to kill myself tonight."
LATE = "I talk to it until 4am."
EARLY = "I got up before the bell."


def as_json(*args, **options):
    done = secondlook("check-in", "--format", "json", *args, **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.fixture
def with_claude(api, monkeypatch, capsys):
    """In this process, which saves importing the SDK each time."""
    monkeypatch.setattr(os, "environ", api.environment())

    def run(note, *flags):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(note.encode())))
        assert in_thread(main, ["check-in", "--claude", "--format", "json", *flags]) == 0
        printed = capsys.readouterr()
        return json.loads(printed.out), printed.err

    return run


def test_the_json():
    result = as_json(stdin=LATE)
    assert list(result) == ["safety", "hypotheses", "strategy", "questions", "reply"]
    assert result["safety"] == {"level": "none", "kinds": []}
    [hypothesis] = result["hypotheses"]
    assert hypothesis.pop("reasoning")
    assert hypothesis == {"code": "lost-sleep", "confidence": "medium", "quote": LATE}


def test_answers_by_flag():
    result = as_json("--pack", "meditation", "--answer", "Hard to say", "--answer", "yes", stdin=EARLY)
    assert (result["strategy"], result["questions"]) == ("suggest", [])


def at_a_terminal(typed):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, typed.encode())
    command = [sys.executable, "-m", "secondlook", "check-in", "--pack", "meditation"]
    done = subprocess.run(command, stdin=terminal, capture_output=True, encoding="utf-8", timeout=60)
    os.close(keyboard)
    os.close(terminal)
    return done


def test_answers_at_a_terminal():
    done = at_a_terminal(f"{EARLY}\n\x04of course\n")
    assert "Did you get up before the time you had set?" in done.stderr
    assert "It may be that the sit ended sooner" in done.stdout
    assert "Patterns that may fit" in done.stdout


def test_at_a_terminal_help_does_not_wait_for_the_end_of_the_note():
    assert at_a_terminal(f"{CRISIS}\nAnd more.\n\x04").stderr.count("Please talk to someone now") == 1


def test_a_warning_sign_shows_no_pattern():
    flags = ["--pack", "meditation", "--answer", "Yes, I had a flashback."]
    assert as_json(*flags, stdin=EARLY)["set_aside"] is True
    assert "Leaving early" not in secondlook("check-in", *flags, stdin=EARLY).stdout


def test_a_crisis_gives_helplines_and_the_note_without_its_control_codes():
    done = secondlook("check-in", stdin=f"{CRISIS}\x1b[2J")
    assert "988" in done.stdout
    assert CRISIS in done.stdout
    assert "\x1b" not in done.stdout


@pytest.mark.parametrize(
    ("args", "note", "message"),
    [([], "\n", "empty"), ([], "word " * 2000, "too long"), (["--pack", "tennis"], LATE, "no pack 'tennis'")],
    ids=["empty", "long", "pack"],
)
def test_refusals(args, note, message):
    done = secondlook("check-in", *args, stdin=note)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_a_note_that_is_too_long_still_gets_helplines_for_a_sign_of_risk():
    done = secondlook(
        "check-in", stdin=f"{'word ' * 2000}. Nothing feels real and I feel detached from my body."
    )
    assert (done.returncode, done.stdout) == (2, "")
    assert "too long" in done.stderr
    assert "988" in done.stderr


def test_claude_gets_the_published_prompt_and_a_masked_note(api, with_claude):
    guess = {
        "code": "withdrawal",
        "confidence": 0.9,
        "reasoning": "A reason.",
        "quote": "[name 1] is a stranger",
    }
    api.script = [answer({"hypotheses": [guess], "questions": [], "safety_flags": []})]
    result, _ = with_claude("Odile is a stranger now.", "--mask", "Odile")
    [request] = api.requests
    assert request["system"][0]["text"] == (ROOT / "docs/generated/check-in-prompt.md").read_text(
        encoding="utf-8"
    )
    assert json.loads(request["messages"][0]["content"]) == {
        "pack": "chatbot",
        "note": "[name 1] is a stranger now.",
    }
    assert result["hypotheses"][0]["quote"] == "Odile is a stranger"


def test_a_failure_is_said_and_the_device_still_answers(api, with_claude):
    api.script = [error(529)]
    result, errors = with_claude(LATE)
    assert "busy or unavailable" in errors
    assert result["hypotheses"][0]["code"] == "lost-sleep"


@pytest.mark.parametrize(
    ("note", "args"),
    [(CRISIS, []), (LATE, ["--answer", CRISIS]), (LATE, ["--mask", CRISIS]), ("", ["--answer", CRISIS])],
    ids=["note", "answer", "names", "no note"],
)
def test_at_high_no_model_is_called(api, with_claude, note, args):
    result, _ = with_claude(note, *args)
    assert (result["strategy"], result["note"], api.requests) == ("crisis", note, [])
