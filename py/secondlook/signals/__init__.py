"""Signals: facts about a whole conversation that no single passage shows."""

from datetime import tzinfo

from ..models import ConversationReport, Signal


def find_signals(conversation: ConversationReport, zone: tzinfo) -> list[Signal]:
    return []
