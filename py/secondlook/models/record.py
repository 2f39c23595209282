"""What happened in the person's life, as they told it to the chatbot."""

from typing import Literal, NamedTuple, get_args

from .base import Model

EventKind = Literal["medication", "sleep", "money", "work", "secrecy", "relationship", "authorities", "life"]
EVENT_KINDS: tuple[EventKind, ...] = get_args(EventKind)


class EventCandidate(NamedTuple):
    """A reader's claim, before code has verified it."""

    kind: str
    turn: int
    quote: str
    # Where the reader saw the quote. Without it, the first occurrence counts.
    start: int | None = None


class Event(Model):
    """Only a proposal, until the person accepts it."""

    kind: EventKind
    turn: int
    start: int
    end: int
    quote: str
