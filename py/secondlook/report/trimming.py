"""A conversation cut down to some of its turns, so that hours and signals cover those alone."""

from collections.abc import Sequence
from datetime import tzinfo
from typing import Any

from ..codebook import Codes
from ..models import ConversationReport
from ..signals import find_signals

_TURN_FIELDS = ("turn", "introduced", "adopted")


def trimmed(
    whole: ConversationReport, turns: Sequence[int], codes: Codes, zone: tzinfo
) -> ConversationReport:
    """Its signals still number the turns as the whole conversation does."""
    if len(turns) == len(whole.turns):
        return whole
    numbers = {turn: number for number, turn in enumerate(turns)}
    findings = [
        each.model_copy(update={"turn": numbers[each.turn]})
        for each in whole.findings
        if each.turn in numbers
    ]
    part = whole.model_copy(update={"turns": [whole.turns[turn] for turn in turns], "findings": findings})
    part.signals = [
        signal.model_copy(update=_renumbered(signal.model_extra, turns))
        for signal in find_signals(part, codes, zone)
    ]
    return part


def _renumbered(evidence: Any, turns: Sequence[int]) -> Any:
    if isinstance(evidence, list):
        return [_renumbered(each, turns) for each in evidence]
    if isinstance(evidence, dict):
        return {
            name: turns[value] if name in _TURN_FIELDS else _renumbered(value, turns)
            for name, value in evidence.items()
        }
    return evidence
