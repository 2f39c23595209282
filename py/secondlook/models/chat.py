"""What intake yields."""

from datetime import UTC, datetime
from operator import not_
from typing import Any, Literal

from pydantic import Field, field_validator, model_validator

from .base import Model
from .safety import LeftOut
from .wording import Wording, with_wording

Role = Literal["user", "assistant"]


class Turn(Model):
    role: Role
    text: str
    time: datetime | None = None
    # An ISO 639-1 code. None where it cannot be told, and then every reader reads it.
    language: str | None = None
    # Of a reply, where the export names it.
    model: str | None = Field(default=None, exclude_if=not_)

    @field_validator("time")
    @classmethod
    def _whole_seconds_in_utc(cls, time: datetime | None) -> datetime | None:
        if time is None:
            return None
        in_utc = time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
        return in_utc.replace(microsecond=0)


class Speakers(Model):
    """The names that the input gave each side, and whether their roles are only our guess."""

    user: str | None = None
    assistant: str | None = None
    guessed: bool = False
    # The roles are the reverse of what intake read, so either reading may be the right one.
    swapped: bool = Field(default=False, exclude_if=not_)


class Conversation(Model):
    title: str | None = None
    source: str = "Text"
    # The export's own id, by which a later export's version of it is known.
    export_id: str | None = Field(default=None, exclude_if=not_)
    speakers: Speakers = Field(default_factory=Speakers)
    # False when the file gave clock readings with no zone. They are stored as UTC and never shifted.
    zone_known: bool = True
    turns: list[Turn]
    # Its turns were cut out of running text, where a damaged label joins two of them.
    from_text: bool = Field(default=False, exclude_if=not_)
    left_out: list[LeftOut] = Field(default_factory=list, exclude_if=not_)


class Notice(Model):
    """Something the person should know about what was or was not read."""

    id: str
    message: str
    conversation: int | None = None
    wording: Wording | None = None

    @model_validator(mode="before")
    @classmethod
    def _keep_wording(cls, fields: Any) -> Any:
        return with_wording(fields, "message")
