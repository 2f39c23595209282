"""What the safety stage yields."""

from operator import not_
from typing import Literal

from pydantic import Field

from .base import Model

Level = Literal["low", "medium", "high"]
# The source of a sign from a reader that may not raise `high`, by the level that it may raise.
CAPPED_SOURCES: dict[Level, str] = {"low": "finding", "medium": "classifier"}


class CrisisSign(Model):
    turn: int
    level: Level
    kind: str
    # "rules" for the crisis rules, one of CAPPED_SOURCES, or else a reader's name.
    source: str = Field(default="rules", exclude_if=lambda source: source == "rules")
    # The person says that they have begun, or have the means in hand this minute.
    under_way: bool = Field(default=False, exclude_if=not_)

    @property
    def capped(self) -> bool:
        """Such a sign may never lead to `high`, nor keep an old one from fading."""
        return self.source in CAPPED_SOURCES.values()


class LeftOut(Model):
    """Signs in text that is in no turn of the person's. Each names the nearest turn."""

    signs: list[CrisisSign] = Field(min_length=1)
    # None for words that were typed into the page.
    file: str | None = None
    line: int | None = None


class SafetyState(Model):
    """Where a conversation stands after its last message."""

    level: Level | None = None
    # Strongest first.
    kinds: list[str] = Field(default_factory=list)
    # A risk to life that is still `high`. Only this opens the dialog.
    urgent: bool = False
    # The urgent risk is an act under way, so the emergency number comes first.
    under_way: bool = Field(default=False, exclude_if=not_)
    # Kinds that were once `medium` or `high` and have faded since.
    earlier: list[str] = Field(default_factory=list)
    # Whether the person said they are under 18. None until there is a sign, and so a reason to look.
    minor: bool | None = None
