"""The samples are synthetic. Each comes with the turns that it must give."""

import codecs
import json

import pytest

from tests.intake.reading import SAMPLES, read, refusal, sample_files, zipped

WITH_CHATS = [path for path in sample_files() if "manifest" not in path.name]
TEXTS = [path for path in WITH_CHATS if path.suffix != ".zip"]
SAVED_AS = {
    "marked utf-8": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "blank lines around": lambda text: f"\n\n{text}\n\n\n",
    "title above": lambda text: f"My chat\n\n{text}",
}


def turns(result):
    return [conversation.turns for conversation in result.conversations]


@pytest.mark.parametrize("path", WITH_CHATS, ids=lambda path: path.name)
def test_sample_gives_its_expected_turns(path):
    expected = json.loads(path.with_suffix(".expected.json").read_text(encoding="utf-8"))
    result = read(path)
    assert result.notices == []
    for found, wanted in zip(turns(result), expected["conversations"], strict=True):
        for turn, want in zip(found, wanted["turns"], strict=True):
            text = " ".join(turn.text.split())
            assert turn.role == want["role"]
            assert want["contains"] in text
            assert [absent for absent in expected["absent"] if absent in text] == []
            assert "time" not in want or f"{turn.time:%Y-%m-%dT%H:%M:%SZ}" == want["time"]


def test_claude_manifest_says_what_to_bring():
    assert "conversations-000.zip" in str(refusal(SAMPLES / "claude-export-manifest.json"))


@pytest.mark.parametrize("path", TEXTS, ids=lambda path: path.name)
def test_sample_reads_the_same_however_it_was_saved(path):
    text, clean = path.read_text(encoding="utf-8-sig"), turns(read(path))
    for name, save in SAVED_AS.items():
        assert turns(read(save(text))) == clean, name
    if text == text.encode("cp1252", "replace").decode("cp1252"):
        assert turns(read(text.encode("cp1252"))) == clean


@pytest.mark.parametrize("path", WITH_CHATS, ids=lambda path: path.name)
def test_sample_reads_the_same_in_a_folder_zipped_again(path):
    folder = {f"chats/{path.name}": path, f"__MACOSX/chats/._{path.name}": b"\0\5", "chats/.DS_Store": b"\0"}
    assert turns(read(zipped(folder))) == turns(read(path))
