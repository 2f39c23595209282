"""What the person adds to a report, and the file that keeps both."""

import datetime
from typing import Literal

from pydantic import Field

from .base import Model
from .chat import Role
from .report import Report

# A message: the index of its conversation, and its turn.
Place = tuple[int, int]


class LifeEvent(Model):
    text: str
    people: str = ""
    date: datetime.date | None = None
    # For chats without times: the number of the message that it came near, from 1.
    message: int | None = Field(default=None, ge=1)


class Work(Model):
    # Conversations that are out of view, and those marked as fiction.
    left_out: set[int] = Field(default_factory=set)
    fiction: set[int] = Field(default_factory=set)
    # Conversation, turn and code.
    dismissed: set[tuple[int, int, str]] = Field(default_factory=set)
    speaker_names: dict[Role, str] = Field(default_factory=dict)
    events: list[LifeEvent] = Field(default_factory=list)
    notes: str = ""
    # The printed report quotes the moments, with these messages added (True) or taken out (False).
    quotes: list[tuple[int, int, bool]] = Field(default_factory=list)
    hidden_names: list[str] = Field(default_factory=list)
    # The names to hide from Claude, as they were typed.
    masked_names: str = ""
    print_own_codes: bool = False
    print_hidden_passages: bool = False


class SavedWork(Model):
    format: Literal["secondlook-work"] = "secondlook-work"
    version: Literal[1] = 1
    rules_only: bool = False
    include_uncertain: bool = False
    work: Work
    report: Report
