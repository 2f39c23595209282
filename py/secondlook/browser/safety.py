"""Handlers for the safety state and the second pass."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..models import InputError, SafetyState
from ..safety import assess_history
from ..wording import t
from .dispatch import handler
from .session import Session

if TYPE_CHECKING:
    from ..safety.classifier.reading import SecondPass

_BATCH = 16


@dataclass
class _Held:
    reading: "SecondPass | None" = None


@handler
def state(session: Session) -> SafetyState:
    return assess_history(session.report.conversations)


@handler
def begin_second_pass(session: Session, vocabulary: str) -> dict[str, object]:
    """Start on this report, or go on from where it was left."""
    from ..safety.classifier.reading import SecondPass
    from ..safety.classifier.tokens import Tokenizer

    held = session.state(_Held)
    held.reading = held.reading or SecondPass(session.report.conversations, Tokenizer(vocabulary))
    return _progress(held.reading, changed=False)


@handler
def continue_second_pass(session: Session, vectors: list[list[float]]) -> dict[str, object]:
    reading = session.state(_Held).reading
    if reading is None:
        raise InputError(t("Another report has been read since."), "cancelled")
    return _progress(reading, changed=reading.take(vectors))


def _progress(reading: "SecondPass", *, changed: bool) -> dict[str, object]:
    batch = reading.next_batch(_BATCH)
    return {"batch": batch, "read": reading.read, "total": reading.total, "changed": changed}
