"""The learned reader: a small linear model that marks the sentence carrying the evidence."""

from typing import Any, Literal

from ...codebook import Codes
from ...models import Candidate

Reliability = Literal["good", "fair", "poor", "not measured"]


def read(message: Any, codes: Codes) -> list[Candidate]:
    return []


def reliability() -> dict[str, Reliability]:
    """How well the device reads each code. A code that is not listed was not measured."""
    return {}
