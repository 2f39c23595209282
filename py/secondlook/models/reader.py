"""What a reader declares about itself. Policy asks these fields, and never a reader's name."""

from pydantic import ConfigDict

from .base import Model
from .safety import Level


class ReaderInfo(Model):
    """The defaults trust a reader least."""

    model_config = ConfigDict(frozen=True)

    name: str
    version: str = ""
    # ISO 639-1 codes. None for a reader that is not tied to any.
    languages: tuple[str, ...] | None = None
    # Whether its reasons are a model's own sentences, which are withheld in a crisis.
    writes_prose: bool = True
    # The highest crisis level that it may raise alone.
    highest_level: Level = "low"


# The first release's reports do not list their readers.
FIRST_READERS = (
    ReaderInfo(name="rules", languages=("en",), writes_prose=False),
    ReaderInfo(name="learned", languages=("en",), writes_prose=False),
    ReaderInfo(name="claude", highest_level="high"),
)
