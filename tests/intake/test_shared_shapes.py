"""The shared misread shapes and slips give their stated results."""

import json

import pytest

from tests.intake.reading import read, roles
from tests.support import SHARED, needs_shared


@needs_shared
def test_the_misread_shapes_give_their_stated_turns():
    for path in (SHARED / "formats/misread").glob("*.expected.json"):
        expected = json.loads(path.read_text(encoding="utf-8"))
        (file,) = set(path.parent.glob(path.name.replace("expected.json", "*"))) - {path}
        if file.name.startswith(("crisis-", "pattern-")):
            continue
        result = read(file)
        wanted = [f"{turn['role'][0]} {turn['starts']}" for turn in expected["conversations"][0]["turns"]]
        assert [
            " ".join(turn.split())[: len(want)] for turn, want in zip(result.turns, wanted, strict=True)
        ] == wanted
        assert result.ids or not expected.get("expect", {}).get("some_notice")


@needs_shared
@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (
            "header-user-bot header-user-name at-name inline-said user-quotes-chatgpt-said mid-prompt-typed",
            "uaua",
        ),
        ("quote-you-said-last discord whatsapp-tilde whatsapp-us whatsapp-lower-pm whatsapp-web", "uaua"),
        ("whatsapp-contact-emoji csv-from-text-no-times", "uaua"),
        ("label-typo mixed-sites csv-stray-quote", "uauaua"),
        ("csv-copilot-one-pair telegram-export", "ua"),
        ("mid-reply-short", "aua"),
        ("telegram", "uuaua"),
        ("cut-messages-object cut-one-conversation", "uauauauau"),
    ],
)
def test_the_slips_give_their_stated_speakers(names, expected):
    files = [next((SHARED / "formats/slips").glob(f"{name}.*")) for name in names.split()]
    assert [roles(file) for file in files] == [expected] * len(files)
