"""What a reader declares about itself, and what the learned one hands to its runtime."""

from operator import not_
from typing import NamedTuple

from pydantic import ConfigDict, Field

from .base import Model
from .chat import Role
from .safety import Level


class Window(NamedTuple):
    """What the encoder reads at once."""

    role: Role
    # The context, which may be empty, and then each sentence.
    pieces: tuple[str, ...]


class ReaderInfo(Model):
    """Policy asks these fields, and never a reader's name. The defaults trust a reader least."""

    model_config = ConfigDict(frozen=True)

    name: str
    version: str = ""
    # ISO 639-1 codes. None for a reader that is not tied to any.
    languages: tuple[str, ...] | None = None
    # Whether its reasons are a model's own sentences, which are withheld in a crisis.
    writes_prose: bool = True
    # The highest crisis level that it may raise alone.
    highest_level: Level = "low"
    # False in a report that was kept while this reader was still part of the way through.
    finished: bool = Field(default=True, exclude_if=bool)
    # If it is unfinished only because messages were corrected or added since: those turns.
    unread: tuple[int, ...] = Field(default=(), exclude_if=not_)


# The first release's reports do not list their readers.
FIRST_READERS = (
    ReaderInfo(name="rules", languages=("en",), writes_prose=False),
    ReaderInfo(name="learned", languages=("en",), writes_prose=False),
    ReaderInfo(name="claude", highest_level="high"),
)
