"""Prepares each turn once, for every reader on the device."""

from collections.abc import Iterator

from ..models import Conversation
from ..text.message import Message, Sentence, split_message
from .frames import Framer

__all__ = ["Message", "Sentence", "prepare", "split_message"]


def prepare(conversation: Conversation) -> Iterator[Message]:
    """Each turn in folded sentences, with those that are not sincere speech marked as such."""
    framer = Framer()
    for number, turn in enumerate(conversation.turns):
        message = split_message(number, turn.role, turn.text)
        framer.mark(message)
        yield message
