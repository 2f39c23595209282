"""The safety stage: signs of crisis in the person's words, and the state they add up to."""

from .assess import (
    add_signs,
    add_signs_of_findings,
    assess_history,
    assess_note,
    find_all_signs,
    find_signs,
    reassess,
)
from .figures import figure_spans
from .left_out import RiskInRefusedInput, find_left_out, typed_in, with_help
from .notices import sign_notices
from .responses import fixed_message
from .state import raise_state

__all__ = [
    "RiskInRefusedInput",
    "add_signs",
    "add_signs_of_findings",
    "assess_history",
    "assess_note",
    "figure_spans",
    "find_all_signs",
    "find_left_out",
    "find_signs",
    "fixed_message",
    "raise_state",
    "reassess",
    "sign_notices",
    "typed_in",
    "with_help",
]
