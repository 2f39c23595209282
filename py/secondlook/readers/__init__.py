"""Readers turn a conversation into candidates."""

from collections.abc import Iterator

from ..codebook import Codes
from ..models import Candidate, Conversation
from . import learned
from .messages import prepare
from .rules import RulesReader


def read_on_device(
    conversation: Conversation, codes: Codes, *, rules_only: bool
) -> Iterator[list[Candidate]]:
    """Yield one list of candidates per turn, in order, so that callers can show progress."""
    rules = RulesReader(codes)
    for message in prepare(conversation):
        found = rules.read(message)
        yield found if rules_only else found + learned.read(message, codes)
