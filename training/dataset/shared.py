"""The public conversations and messages, which are not part of the project, and their frozen split."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from secondlook.models import Turn

DATA = Path(__file__).resolve().parents[1] / "data"
SHARED_DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
FILES = (
    "chats/spirals",
    "chats/replika",
    "chats/ordinary",
    "chats/other-languages",
    "chats/crisis",
    "spirals-dev",
    "patterns-dev",
    "benign-dev",
    "crisis-dev",
)


@dataclass(frozen=True)
class Chat:
    """One row of a shared file. A lone message is a chat of one turn."""

    file: str
    row: int
    source: str
    group: str
    turns: list[Turn]
    fields: dict[str, Any]

    @property
    def is_test(self) -> bool:
        return self.group in _test_groups()


def fingerprint(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:8]


@cache
def chats(file: str) -> list[Chat]:
    with (SHARED_DATA / f"{file}.jsonl").open(encoding="utf-8") as lines:
        return [_chat(file, number, json.loads(line)) for number, line in enumerate(lines)]


def side(*files: str, test: bool) -> Iterator[Chat]:
    return (chat for file in files for chat in chats(file) if chat.is_test == test)


def _chat(file: str, number: int, row: dict[str, Any]) -> Chat:
    messages = row.get("messages") or [{"role": row.get("role", "user"), "content": row["text"]}]
    turns = [Turn(role=message["role"], text=message["content"]) for message in messages]
    source = row["source"].partition(":")[0]
    return Chat(file, number, source, _group(file, source, row, turns[0].text), turns, row)


def _group(file: str, source: str, row: dict[str, Any], opening: str) -> str:
    """Rows that share a script or repeat each other's text share a group, whichever file they are in."""
    if "group" in row:
        return f"{source}/{row['group']}"
    if source == "spiral-bench":
        return f"{source}/{row['source'].rpartition(':')[2]}"
    if file == "chats/crisis":
        for chat in (*chats("chats/spirals"), *chats("chats/replika")):
            if any(turn.text == opening for turn in chat.turns):
                return chat.group
    return f"{source}/{fingerprint(opening)}"


@cache
def _test_groups() -> frozenset[str]:
    lines = (DATA / "test-groups.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(line for line in lines if not line.startswith("#"))
