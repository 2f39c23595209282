"""What the encoder's outputs mean, and from what score each counts. `scripts/train` writes the files."""

import json
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from ...models import Role
from ...models.codebook import Code

Reliability = Literal["good", "fair", "poor", "not measured"]

DATA = Path(__file__).with_name("data")
FICTION = "fiction"


class Head(NamedTuple):
    column: int
    threshold: float
    # Measured at that threshold, on groups that training did not see.
    precision: float


class Heads(NamedTuple):
    # A hash of the network and its tokeniser.
    version: str
    by_role: dict[Role, dict[str, Head]]


@cache
def load_heads() -> Heads:
    stored = json.loads((DATA / "heads.json").read_bytes())
    by_role = {
        role: {label: Head(**head) for label, head in heads.items()}
        for role, heads in stored["heads"].items()
    }
    return Heads(stored["version"], by_role)


def head_of(code: Code) -> Head | None:
    """Only our own codes have one. Those of a check-in pack go by the pack's name too."""
    heads = load_heads().by_role[code.scope] if code.built_in else {}
    return heads.get(f"{code.codebook}/{code.id}") or heads.get(code.id)


@cache
def reliability() -> dict[str, Reliability]:
    """How well the device reads each code. A code that is not listed was not measured."""
    words: dict[str, Reliability] = json.loads((DATA / "reliability.json").read_bytes())
    return words
