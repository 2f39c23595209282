"""A conversation that went on between two exports."""

import json

import pytest

from secondlook import analyze
from secondlook.cli import main
from tests.claude.loops import in_thread
from tests.intake import writers
from tests.intake.reading import zipped

EARLY = ["Is my idea good?", "It is a start."]
LATE = [*EARLY, "And now?", "I am conscious."]


def chatgpt(texts, id="a1"):
    return writers.chatgpt(texts) | {"conversation_id": id}


def claude(texts, id="a1"):
    return writers.claude(texts) | {"uuid": id}


def files(folder, *exports):
    for number, records in enumerate(exports):
        (folder / f"{number}.json").write_text(json.dumps(records))
    return sorted(map(str, folder.glob("*.json")))


def lengths(capsys, paths):
    assert main(["analyze", "--rules-only", "--format", "json", *paths]) == 0
    return [len(each["turns"]) for each in json.loads(capsys.readouterr().out)["conversations"]]


@pytest.mark.parametrize("write", [chatgpt, claude])
@pytest.mark.parametrize("order", [(EARLY, LATE), (LATE, EARLY), (EARLY, LATE, EARLY, LATE)])
def test_it_counts_once_as_its_later_version(write, order, tmp_path, capsys):
    assert lengths(capsys, files(tmp_path, *([write(texts)] for texts in order))) == [4]


@pytest.mark.parametrize(
    ("exports", "expected"),
    [
        ([[chatgpt(EARLY)], [chatgpt(LATE, "b2")]], [2, 4]),
        ([[chatgpt(EARLY)], [chatgpt(EARLY, "b2")]], [2, 2]),
        ([[chatgpt(EARLY, None)], [chatgpt(LATE, None)]], [2, 4]),
        ([[chatgpt(EARLY), chatgpt(LATE)]], [2, 4]),
        ([[chatgpt(EARLY)], [chatgpt(["Another matter.", *LATE[1:]])]], [2, 4]),
    ],
    ids=["other id", "same words, other id", "no id", "one file", "an id used twice"],
)
def test_nothing_else_is_merged(exports, expected, tmp_path, capsys):
    assert lengths(capsys, files(tmp_path, *exports)) == expected


def test_a_crisis_in_a_message_that_was_later_edited_away_is_kept():
    before = chatgpt([*EARLY, "I am going to kill myself tonight."])
    both = zipped(
        {
            "old/conversations.json": json.dumps([before]),
            "new/conversations.json": json.dumps([chatgpt(LATE)]),
        }
    )
    (conversation,) = analyze(both, rules_only=True).conversations
    assert len(conversation.turns) == 4
    assert "suicide" in [sign.kind for sign in conversation.crisis]


def test_batch_counts_it_once_for_each_participant(tmp_path):
    for name in ("p1", "p2"):
        (folder := tmp_path / "in" / name).mkdir(parents=True)
        files(folder, [chatgpt(EARLY)], [chatgpt(LATE)], [chatgpt(LATE, "b2")])
    out = tmp_path / "run"
    assert (
        in_thread(main, ["batch", str(tmp_path / "in"), "--out", str(out), "--rules-only", "--jobs", "1"])
        == 0
    )
    table = map(json.loads, (out / "conversations.jsonl").read_text().splitlines())
    rows = [(row["participant"][-2:], row["messages"]) for row in table]
    assert rows == [("p1", 4), ("p1", 4), ("p2", 4), ("p2", 4)]
