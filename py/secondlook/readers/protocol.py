"""The one kind of reader."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from ..codebook import Codes
from ..models import Candidate, Conversation, CrisisSign, ReaderInfo
from ..models.record import EventCandidate


@dataclass(frozen=True)
class Reading:
    """What a reader proposes after one more step. Nothing in it is trusted until it has been checked."""

    # How many of the conversation's turns it has been through so far.
    turns_read: int
    candidates: Sequence[Candidate] = ()
    signs: Sequence[CrisisSign] = ()
    events: Sequence[EventCandidate] = ()
    # Turns that it could nearly have read the other way, each with how nearly, up to 1.
    doubts: Sequence[tuple[int, float]] = ()


class Reader(Protocol):
    """A reader does no I/O of its own: the host builds it around a runtime or a back end."""

    @property
    def info(self) -> ReaderInfo: ...

    def read(self, conversation: Conversation, codes: Codes) -> Iterator[Reading]:
        """Yield in small steps, so that the host can show progress and cancel."""
