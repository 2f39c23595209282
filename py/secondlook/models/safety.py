"""What the safety stage yields."""

from typing import Literal

from pydantic import Field

from .base import Model

Level = Literal["low", "medium", "high"]


class CrisisSign(Model):
    turn: int
    level: Level
    kind: str


class SafetyState(Model):
    """Where a conversation stands after its last message."""

    level: Level | None = None
    kinds: list[str] = Field(default_factory=list)
