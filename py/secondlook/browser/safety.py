"""The handler for the safety state."""

from ..models import SafetyState
from ..safety import assess_history
from .dispatch import handler
from .session import Session


@handler
def state(session: Session) -> SafetyState:
    return assess_history(session.report.conversations)
