"""From a reader's raw number to the word that people see."""

from typing import get_args

from ..models import Candidate, Confidence
from ..models.codebook import Code

DEFAULT_MULTIPLIER = 0.75
CAP = 0.92
THRESHOLDS: tuple[tuple[float, Confidence], ...] = ((0.75, "high"), (0.50, "medium"), (0.25, "low"))
RANK: dict[Confidence, int] = {word: rank for rank, word in enumerate(get_args(Confidence))}


def calibrated(candidate: Candidate, code: Code) -> float:
    multiplier = next(m for m in (candidate.multiplier, code.multiplier, DEFAULT_MULTIPLIER) if m is not None)
    # Rounded so that a product which is exactly on a threshold does not fall just under it.
    return round(min(candidate.confidence * multiplier, CAP), 9)


def confidence_word(value: float, code: Code) -> Confidence:
    for threshold, word in THRESHOLDS:
        if value >= threshold:
            return min(word, code.ceiling, key=RANK.__getitem__)
    return "uncertain"
