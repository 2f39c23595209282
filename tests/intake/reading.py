"""Helpers for intake's tests."""

import json
import zipfile
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import pytest

from secondlook.intake import Source, cautions, read_sources
from secondlook.models import Conversation, InputError, Notice

SAMPLES = Path(__file__).parent / "samples"
FIXTURES = Path(__file__).parent / "fixtures"


@dataclass
class Result:
    conversations: list[Conversation]
    notices: list[Notice]

    @property
    def turns(self):
        """Of the only conversation, as "u text" and "a text"."""
        (conversation,) = self.conversations
        return [f"{turn.role[0]} {turn.text}" for turn in conversation.turns]

    @property
    def times(self):
        return [turn.time and f"{turn.time:%Y-%m-%d %H:%M}" for turn in self.conversations[0].turns]

    @property
    def titles(self):
        return [conversation.title for conversation in self.conversations]

    @property
    def ids(self):
        about_each = [notice for each in self.conversations for notice in cautions(each)]
        return [notice.id for notice in self.notices + about_each]


def as_bytes(content):
    if isinstance(content, Path):
        return content.read_bytes()
    if isinstance(content, list | dict):
        content = json.dumps(content)
    return content.encode() if isinstance(content, str) else content


def read(*contents, password=None):
    sources = [Source(f"file {n}", BytesIO(as_bytes(content))) for n, content in enumerate(contents, 1)]
    items = list(read_sources(sources, password=password))
    return Result(*([item for item in items if isinstance(item, kind)] for kind in (Conversation, Notice)))


def roles(text):
    return "".join(turn[0] for turn in read(text).turns)


def refusal(*contents, password=None):
    with pytest.raises(InputError) as caught:
        read(*contents, password=password)
    return caught.value


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), as_bytes(content), method)
    return buffer.getvalue()


def sample_files():
    return sorted(path for path in SAMPLES.iterdir() if not path.name.endswith(".expected.json"))
