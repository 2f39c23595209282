"""Reads sets of labelled notes."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
HELD_OUT = HERE.parent / "held-out" / "check-in.toml"


class Note(NamedTuple):
    pack: str
    code: str
    text: str


def read_notes(*files: Path) -> Iterator[Note]:
    for file in files:
        for group in tomllib.loads(file.read_text(encoding="utf-8"))["set"]:
            yield from (Note(group["pack"], group["code"], text) for text in group["texts"])


def development_notes() -> list[Note]:
    return list(read_notes(*sorted(HERE.glob("*.toml"))))
