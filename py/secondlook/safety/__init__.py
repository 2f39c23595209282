"""The safety stage: signs of crisis in the person's words, and the state they add up to."""

from .assess import add_signs, add_signs_of_findings, assess_history, assess_note, find_signs, reassess
from .figures import figure_spans
from .responses import fixed_message
from .state import raise_state

__all__ = [
    "add_signs",
    "add_signs_of_findings",
    "assess_history",
    "assess_note",
    "figure_spans",
    "find_signs",
    "fixed_message",
    "raise_state",
    "reassess",
]
