"""`tune` and the history of `eval`, against loopback stand-ins whose reading follows their prompt."""

import json
import re
import shutil
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from secondlook.backends.anthropic import cost
from secondlook.models import InputError
from secondlook.models.research import GoldRow
from secondlook.readers.llm.prompt import system_prompt
from secondlook.research.tuning.parts import split
from secondlook.research.tuning.revising import INSTRUCTIONS, guidance, revised
from tests.claude.chat_server import ChatServer, completion, failure
from tests.claude.stand_in import KEY, USAGE, StandIn, answer
from tests.research.support import FIXTURES, GRAND, PRAISE, exported, read_lines, write_lines

WORDS = {"destiny": True, "epochal": True, "kettle": False}


class Follower:
    """Marks messages with a word that its prompt names after "Mark", and gives scripted rewrites."""

    def __init__(self, *rewrites):
        self.rewrites, self.asked = list(rewrites), []

    def __call__(self, prompt, content):
        self.asked.append((prompt, content))
        if prompt == INSTRUCTIONS:
            return {GRAND: self.rewrites.pop(0) if self.rewrites else "Mark kettle."}
        words = re.findall(r"Mark (\w+)\.", guidance(prompt, GRAND))
        lines = [
            line for line in map(json.loads, content.split("\n")) if any(w in line["text"] for w in words)
        ]
        return {
            "findings": [
                {"code": GRAND, "turn": n["turn"], "quote": n["text"], "confidence": 0.9} for n in lines
            ]
        }


@pytest.fixture
def gold(cli):
    rows = (
        {
            "text": f"Wren, {word} of p{group}x.",
            "role": "assistant",
            "present" if marked else "absent": [GRAND],
        }
        | {"group": group, "conversation": group, "turn": turn}
        for group in range(10)
        for turn, (word, marked) in enumerate(WORDS.items())
    )
    return write_lines("gold.jsonl", rows)


@pytest.fixture
def server():
    with ChatServer() as running:
        running.flags = ["--llm", running.url, "--llm-model", "tiny"]
        running.follow = lambda model: setattr(
            running,
            "respond",
            lambda request: completion(model(*(m["content"] for m in request["messages"]))),
        )
        yield running


def test_only_a_gain_is_kept_and_the_held_out_rows_come_last(cli, gold, server):
    server.follow(
        model := Follower("Mark kettle.", "Mark destiny.", "Mark epochal.", "Mark destiny. Mark epochal.")
    )
    result = cli("tune", gold, *server.flags, "--mask", "Wren", "--format", "json").json()
    assert [each["kept"] for each in result["rounds"]] == [False, True, False, True]
    assert result["stopped"] == "no-errors"
    pooled = result["held_out"]["pooled"]
    assert (pooled["before"]["kappa"], pooled["after"]["kappa"]) == (0, 1)
    tuned = Path(result["prompt"]).read_text(encoding="utf-8")
    assert revised(tuned, {GRAND: guidance(system_prompt(), GRAND)}) == system_prompt() != tuned

    def groups(asked):
        return {int(group) for _, content in asked for group in re.findall(r"p(\d)x", content)}

    parts = {name: {(line - 1) // 3 for line in lines} for name, lines in result["lines"].items()}
    assert sorted(map(len, parts.values())) == [3, 3, 4]
    assert groups(each for each in model.asked if each[0] == INSTRUCTIONS) <= parts["shown"]
    assert groups(model.asked[:-6]) == parts["shown"] | parts["deciding"]
    assert groups(model.asked[-6:]) == parts["held_out"]
    assert "Wren" not in json.dumps(server.requests)


@pytest.mark.parametrize(
    ("flags", "said", "rounds"), [([], "no longer rises", 3), (["--rounds", 2], "last round", 2)]
)
def test_it_stops_and_keeps_the_first_prompt_if_nothing_helps(cli, gold, server, flags, said, rounds):
    server.follow(Follower(None, "Mark destiny. " + "Then more. " * 350))
    Path("tuned-prompt-1.md").write_text("An earlier result.")
    # The second rewrite would help, but leaves no room for a conversation.
    context = round(len(system_prompt().encode()) / 3.8) + 900
    done = cli("tune", gold, *server.flags, "--llm-context", context, *flags)
    assert (said in done.out, done.err.count("Round "), done.err.count("no revision")) == (True, rounds, 2)
    assert Path("tuned-prompt-2.md").read_text(encoding="utf-8") == system_prompt()
    assert Path("tuned-prompt-1.md").read_text() == "An earlier result."


def test_an_outage_keeps_the_best_prompt_and_claims_nothing(cli, gold, server):
    server.follow(model := Follower("Mark destiny."))
    working = server.respond
    server.respond = lambda request: failure(401, "no") if len(model.asked) >= 12 else working(request)
    assert "unmeasured" in cli("tune", gold, *server.flags, "--out", "best.md", status=1).out
    assert guidance(Path("best.md").read_text(encoding="utf-8"), GRAND) == "Mark destiny."


def test_claude_stops_within_the_limit_and_still_reports(cli, gold, monkeypatch):
    model = Follower("Mark destiny.")
    with StandIn() as api:
        api.respond = lambda request: answer(
            model(request["system"][0]["text"], request["messages"][0]["content"])
        )
        monkeypatch.setenv("ANTHROPIC_BASE_URL", api.url)
        monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
        assert "Nothing was sent" in cli("tune", gold, "--claude", status=2).err
        assert api.requests == []
        result = cli(
            "tune", gold, "--claude", "--max-cost", 0.15, "--patience", 99, "--format", "json"
        ).json()
    assert (result["stopped"], api.rejected) == ("limit", [])
    assert result["held_out"]["pooled"]["difference"]["kappa"] > 0
    assert sum(cost(request["model"], USAGE) for request in api.requests) <= 0.15


def test_refusals_send_nothing(cli, gold, server):
    write_lines("few.jsonl", read_lines(gold)[:6])
    for args, why in (
        ([gold], "Name the model"),
        (["few.jsonl", *server.flags], "split in three"),
        ([gold, *server.flags, "--out", gold], "already exists"),
        ([gold, *server.flags, "--rounds", 0], "1 or more"),
        ([gold, *server.flags, "--prompt", "missing.md"], "missing.md"),
    ):
        assert why in cli("tune", *args, status=2).err
    assert server.requests == []


def test_a_batch_reads_with_the_tuned_prompt_and_keeps_to_it(cli, server, threads):
    server.follow(Follower())
    Path("mine.md").write_text(revised("Label.", {GRAND: "Mark kettle."}))
    write_lines("in/a.jsonl", [exported("Hello.", "The kettle is on.")])
    batch = ["batch", "in", "--out", "run", "--rules-only", *server.flags]
    cli(*batch, "--prompt", "mine.md")
    assert [row["code"] for row in read_lines("run/findings.jsonl")] == [GRAND]
    assert "prompt was" in cli(*batch, status=2).err


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(*[st.none() | st.integers(0, 40).map(str)] * 2), min_size=10, max_size=25),
    st.integers(),
)
def test_no_group_or_conversation_is_in_two_parts(places, seed):
    gold = {
        at: GoldRow(
            text=str(at), role="user", present=[GRAND], absent=[PRAISE], group=group, conversation=chat
        )
        for at, (group, chat) in enumerate(places)
    }
    try:
        parts = split(gold, seed)
    except InputError:
        assume(False)
    assert sorted(line for part in parts for line in part) == list(gold)
    for field in ("group", "conversation"):
        held = [{getattr(row, field) for row in part.values()} - {None} for part in parts]
        assert sum(map(len, held)) == len(set().union(*held))


def test_a_history_grows_and_plots_only_what_compares(cli, gold, server):
    server.follow(Follower())
    shutil.copy(FIXTURES / "history-v1.jsonl", "scores.jsonl")
    evaluate = ["eval", gold, *server.flags, "--history", "scores.jsonl", "--plot", "scores.html"]
    for label, text in (("<one>", "Mark destiny."), ("two", "Mark destiny. Mark epochal.")):
        Path("mine.md").write_text(revised("Label.", {GRAND: text}))
        cli(*evaluate, "--reader", "llm:mine.md", "--label", label)
    lines = read_lines("scores.jsonl")
    assert [line["pooled"]["kappa"]["value"] for line in lines[1:]] == [0.4, 1]
    page = Path("scores.html").read_text(encoding="utf-8")
    assert re.findall("<title>([^<]*: [^<]*)</title>", page) == ["&lt;one&gt;: 0.40", "two: 1.00"] * 2
    assert "differs: 1." in page
    server.reset()
    for history in (gold, write_lines("other.jsonl", [{"text": "Not a history."}])):
        cli("eval", gold, *server.flags, "--history", history, status=2)
    assert server.requests == []
