"""Signals: facts about a whole conversation that no single passage shows."""

from datetime import tzinfo

from ..codebook import Codes
from ..models import ConversationReport, Signal
from .length import length_escalation
from .replies_after import what_followed
from .time_density import time_density
from .vocabulary import vocabulary_convergence


def find_signals(conversation: ConversationReport, codes: Codes, zone: tzinfo) -> list[Signal]:
    """Each signal is left out when there is too little to go on."""
    found = (
        length_escalation(conversation),
        vocabulary_convergence(conversation, codes),
        time_density(conversation, zone),
        what_followed(conversation, codes),
    )
    return [signal for signal in found if signal]
