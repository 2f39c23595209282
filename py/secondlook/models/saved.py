"""The file that keeps a report and the person's work on it."""

import datetime
from typing import Literal

from pydantic import Field

from .base import Model
from .chat import Role
from .commands import AnyCommand
from .report import ConversationReport, Report


class SavedWork(Model):
    format: Literal["secondlook-work"] = "secondlook-work"
    version: Literal[2] = 2
    rules_only: bool = False
    include_uncertain: bool = False
    log: list[AnyCommand] = Field(default_factory=list)
    report: Report
    # By index, the conversations that were corrected, as they were before.
    uncorrected: dict[int, ConversationReport] = Field(default_factory=dict)


class EventV1(Model):
    text: str
    people: str = ""
    date: datetime.date | None = None
    message: int | None = Field(default=None, ge=1)


class WorkV1(Model):
    """Version 1 kept choices by the index of a conversation and a turn."""

    left_out: set[int] = Field(default_factory=set)
    fiction: set[int] = Field(default_factory=set)
    dismissed: set[tuple[int, int, str]] = Field(default_factory=set)
    speaker_names: dict[Role, str] = Field(default_factory=dict)
    events: list[EventV1] = Field(default_factory=list)
    notes: str = ""
    # It quoted the moments, with these messages added (True) or taken out (False).
    quotes: list[tuple[int, int, bool]] = Field(default_factory=list)
    hidden_names: list[str] = Field(default_factory=list)
    masked_names: str = ""
    print_own_codes: bool = False
    print_hidden_passages: bool = False


class SavedWorkV1(Model):
    format: Literal["secondlook-work"] = "secondlook-work"
    version: Literal[1] = 1
    rules_only: bool = False
    include_uncertain: bool = False
    work: WorkV1
    report: Report
