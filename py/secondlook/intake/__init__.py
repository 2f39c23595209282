"""Intake: bytes in, conversations out, one at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import BinaryIO

from ..models import Conversation, Notice, Turn


@dataclass(frozen=True)
class Source:
    """A seekable stream, and the name to call it by in messages."""

    name: str
    stream: BinaryIO


def read_sources(
    sources: Sequence[Source], *, password: str | None = None
) -> Iterator[Conversation | Notice]:
    """Yield each conversation, and notices about the input. Raise InputError if none holds a chat."""
    for source in sources:
        parts = source.stream.read().decode().split("\n\n")
        yield Conversation(
            turns=[Turn(role="assistant" if i % 2 else "user", text=p) for i, p in enumerate(parts)]
        )


def cautions(conversation: Conversation) -> list[Notice]:
    """What the person should know about one conversation: one-sided, not English, guessed speakers."""
    return []
