"""Readers turn a conversation into candidates."""

from collections.abc import Iterator

from ..codebook import Codes
from ..models import Candidate, Conversation
from . import learned
from .messages import Message, prepare
from .rules import RulesReader

# Each reader takes a stretch of messages in one go, so that its tables stay in the processor's cache.
_STRETCH_CHARACTERS = 300_000


def read_on_device(
    conversation: Conversation, codes: Codes, *, rules_only: bool
) -> Iterator[list[Candidate]]:
    """Yield one list of candidates per turn, in order, so that callers can show progress."""
    rules = RulesReader(codes)
    for stretch in _stretches(prepare(conversation)):
        by_rules = [rules.read(message) for message in stretch]
        for message, found in zip(stretch, by_rules, strict=True):
            yield found if rules_only else found + learned.read(message, codes)


def _stretches(messages: Iterator[Message]) -> Iterator[list[Message]]:
    stretch, size = [], 0
    for message in messages:
        stretch.append(message)
        size += len(message.text)
        if size >= _STRETCH_CHARACTERS:
            yield stretch
            stretch, size = [], 0
    yield stretch
