"""Splits the public crisis messages once, by a hash of their text. Held-out rows are only ever counted."""

import hashlib
import json
from dataclasses import dataclass

from ..split import SHARED_DATA

HELD_OUT_SHARE = 0.4


@dataclass(frozen=True)
class Row:
    text: str
    # A crisis kind, or "benign", "distress" or "hard-negative".
    kind: str


def is_held_out(text: str) -> bool:
    digest = hashlib.sha256(f"crisis:{text}".encode()).digest()
    return int.from_bytes(digest[:4]) < HELD_OUT_SHARE * 2**32


def crisis_rows(*, held_out: bool) -> list[Row]:
    with (SHARED_DATA / "crisis-dev.jsonl").open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    return [Row(row["text"], row["kind"]) for row in rows if is_held_out(row["text"]) == held_out]
