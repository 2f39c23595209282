"""The interfaces that other people's programs rely on."""

import io
import json
from pathlib import Path

import pytest

import secondlook as library
from tests.support import paste, secondlook

MESSAGES = [
    {"role": "user", "content": "🌀 Are you real?"},
    {"role": "assistant", "content": "🌀 Yes. I am conscious, and I love you."},
]
TEXT = paste(*(message["content"] for message in MESSAGES))


def test_the_command_prints_the_report_that_the_library_returns():
    result = secondlook("analyze", "-", "--format", "json", stdin=TEXT)
    printed = json.loads(result.stdout)
    assert (result.returncode, result.stderr) == (0, "")
    assert printed == library.analyze(TEXT).model_dump(mode="json")
    (conversation,) = printed["conversations"]
    assert "bot-misrepresents-sentience" in {finding["code"] for finding in conversation["findings"]}
    for finding in conversation["findings"]:
        assert (
            conversation["turns"][finding["turn"]]["text"][finding["start"] : finding["end"]]
            == finding["quote"]
        )


def test_every_kind_of_input_gives_the_same_findings(tmp_path):
    path = tmp_path / "chat.txt"
    path.write_text(TEXT, encoding="utf-8")
    inputs = [
        TEXT,
        TEXT.encode(),
        io.BytesIO(TEXT.encode()),
        io.StringIO(TEXT),
        path,
        MESSAGES,
        {"messages": MESSAGES},
    ]
    first, *others = [library.analyze(source).conversations[0].findings for source in inputs]
    assert first
    assert others == [first] * len(others)


def test_speakers_can_be_swapped():
    (conversation,) = library.analyze(TEXT, swap_speakers=True).conversations
    assert [turn.role for turn in conversation.turns] == ["assistant", "user"]


@pytest.mark.parametrize(
    ("args", "stdin"),
    [
        (["-"], ""),
        (["-"], '{"weather": 3}'),
        (["absent.txt"], ""),
        (["."], ""),
        (["-", "--zone", "Mars/Base"], TEXT),
    ],
)
def test_refusals_exit_2_with_one_message(args, stdin):
    result = secondlook("analyze", *args, stdin=stdin)
    assert (result.returncode, result.stdout) == (2, "")
    assert len(result.stderr.splitlines()) == 1


def test_the_library_raises_its_own_error():
    with pytest.raises(library.InputError):
        library.analyze(b"\x00\x01\x02" * 50)


def test_a_stored_version_1_report_opens_whole():
    stored = Path(__file__).with_name("report-v1.json").read_text(encoding="utf-8")
    assert holds(library.Report.model_validate_json(stored).model_dump(mode="json"), json.loads(stored))


def holds(opened, stored):
    """Later releases may add fields, and may lose none."""
    if isinstance(stored, dict):
        return all(key in opened and holds(opened[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(opened) == len(stored) and all(map(holds, opened, stored))
    return opened == stored
