"""What the person's choices add up to. It is worked out from their commands, and never stored."""

import datetime
from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, StringConstraints

from .base import Model
from .chat import Role
from .record import EventKind

# A message as it is shown now: the index of its conversation, and its turn.
Place = tuple[int, int]
Span = tuple[int, int]
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Stretch(NamedTuple):
    """Some words of a message as it is shown now. A command holds a `Passage` instead."""

    place: Place
    span: Span


class LifeEvent(Model):
    # Given by whoever adds it, so that adding or removing it twice does no more than once.
    id: str = ""
    text: Words
    people: Annotated[str, StringConstraints(strip_whitespace=True)] = ""
    date: datetime.date | None = None
    # For chats without times: the number of the message that it came near, from 1.
    message: int | None = Field(default=None, ge=1)


Verdict = Literal["open", "accepted", "rejected"]


class Decision(NamedTuple):
    """Where a proposed event stands, with what the person added to it."""

    stretch: Stretch
    verdict: Verdict
    kinds: tuple[EventKind, ...]
    text: str = ""
    people: str = ""
    date: datetime.date | None = None


class Naming(NamedTuple):
    """Words for someone, such as "my sister". Those that the person merged share a `person`."""

    label: str
    verdict: Verdict
    person: str


class OwnMark(NamedTuple):
    """A passage that the person marked, with one of the codes or a label of their own."""

    id: str
    stretch: Stretch
    code: str | None
    label: str


class QuoteStep(NamedTuple):
    effect: Literal["suggest", "keep", "drop"]
    stretch: Stretch
    # The code and words of the dismissal, or the id and words of the mark, that it stands and falls with.
    causes: frozenset[tuple[str, Stretch]] = frozenset()


@dataclass
class Work:
    # Conversations that are out of view, and those marked as fiction.
    left_out: set[int] = field(default_factory=set)
    fiction: set[int] = field(default_factory=set)
    # The first and last day in view, on the person's own clock.
    since: datetime.date | None = None
    until: datetime.date | None = None
    # By message and code, the words whose findings are dismissed.
    dismissed: dict[tuple[Place, str], list[Span]] = field(default_factory=dict)
    corrected: bool = False
    # Messages that a correction made out of a hidden reply.
    hidden: set[Place] = field(default_factory=set)
    own_marks: list[OwnMark] = field(default_factory=list)
    # Until the suggestions are fixed, the report quotes whatever the moments are.
    suggestions_fixed: bool = False
    quoting: list[QuoteStep] = field(default_factory=list)
    speaker_names: dict[Role, str] = field(default_factory=dict)
    events: list[LifeEvent] = field(default_factory=list)
    decisions: dict[Stretch, Decision] = field(default_factory=dict)
    # By the key of each label.
    namings: dict[str, Naming] = field(default_factory=dict)
    notes: str = ""
    hidden_names: list[str] = field(default_factory=list)
    # The names to hide from Claude, as they were typed.
    masked_names: str = ""
    print_own_codes: bool = False
    print_hidden_passages: bool = False
    print_proposals: bool = False
    # Items of the clinician's page, each with the message that it is about, if any.
    unprinted: set[tuple[str, Place | None]] = field(default_factory=set)
