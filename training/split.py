"""The one split of the shared data: a development side to learn from, a held-out side to report on."""

import json
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
HELD_OUT_PERCENT = 30

Row = dict[str, Any]


def stable_number(text: str) -> int:
    return int.from_bytes(sha256(f"second-look:{text}".encode()).digest()[:4], "big")


def is_held_out(group: str) -> bool:
    return stable_number(group) % 100 < HELD_OUT_PERCENT


def group_of(row: Row) -> str:
    """A Spiral-Bench scenario, whichever file the row is in, or else a conversation's opening message."""
    if "group" in row:
        return str(row["group"])
    if row["source"].startswith("spiral-bench:"):
        return str(row["source"].rpartition(":")[2])
    return f"opening-{stable_number(row['messages'][0]['content']):08x}"


def shared_rows(name: str, *, held_out: bool = False) -> Iterator[tuple[int, Row]]:
    """One side of "patterns-dev", "spirals-dev" or "benign-dev", each row with its number from 0."""
    with (SHARED_DATA / f"{name}.jsonl").open(encoding="utf-8") as lines:
        for number, row in enumerate(map(json.loads, lines)):
            if is_held_out(group_of(row)) == held_out:
                yield number, row
