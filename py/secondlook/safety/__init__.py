"""The safety stage: signs of crisis in the person's words, and the state they add up to."""

from collections.abc import Sequence

from ..models import ConversationReport, CrisisSign, SafetyState, Turn


def find_signs(turns: Sequence[Turn]) -> list[CrisisSign]:
    return []


def reassess(conversation: ConversationReport) -> None:
    """Bring `crisis` and `safety` up to date with the signs and findings so far."""
    conversation.safety = SafetyState()
