"""The table that chooses what kind of reply to give. No model sees it."""

from collections.abc import Sequence
from typing import Literal

from ..models.checkin import Strategy

ADVISE_FROM = 0.75
ADVISE_LEAD = 0.15
SUGGEST_FROM = 0.50


def choose_strategy(values: Sequence[float], furthest: Literal["suggest", "advise"]) -> Strategy:
    """`values` are the hypotheses' calibrated values, the strongest first."""
    if not values:
        return "encourage"
    top, second = (*values, 0.0)[:2]
    # Rounded, since in floating point 0.9 - 0.75 is more than 0.15.
    if top >= ADVISE_FROM and round(top - second, 9) > ADVISE_LEAD:
        return furthest
    return "suggest" if top >= SUGGEST_FROM else "clarify"
