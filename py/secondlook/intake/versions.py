"""Tells which of two exports holds the later state of a conversation that went on in between."""

from typing import NamedTuple

from ..models import Conversation


class Version(NamedTuple):
    last_time: float
    messages: int
    # Ids are not always unique, so two versions must also begin alike.
    opening: int

    def is_of_the_same(self, other: "Version") -> bool:
        return self.opening == other.opening

    def is_later_than(self, other: "Version") -> bool:
        return (self.last_time, self.messages) > (other.last_time, other.messages)


def version_of(conversation: Conversation) -> Version:
    turns = conversation.turns
    last = max((turn.time.timestamp() for turn in turns if turn.time), default=0)
    return Version(last, len(turns), hash((conversation.source, turns[0].role, turns[0].text)))


def are_apart(one: str | None, other: str | None) -> bool:
    """Whether the export's own ids say that these are two conversations, however alike their words."""
    return bool(one and other and one != other)
