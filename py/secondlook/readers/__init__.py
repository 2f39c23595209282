"""Readers turn a conversation into candidates."""

from collections.abc import Iterator

from ..codebook import Codes
from ..models import Candidate, Conversation


def read_on_device(
    conversation: Conversation, codes: Codes, *, rules_only: bool
) -> Iterator[list[Candidate]]:
    """Yield one list of candidates per turn, in order, so that callers can show progress."""
    for _ in conversation.turns:
        yield []
