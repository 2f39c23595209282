"""The person's work, as small commands. To add one, list it in `AnyCommand` and give it a case in `fold`."""

import datetime
from collections.abc import Hashable
from typing import Annotated, ClassVar, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from .base import Model
from .chat import Role
from .record import EventKind
from .work import LifeEvent, Verdict, Words

# Made from a message's words and time, so the same in a later export. A conversation has its first message's.
MessageId = Annotated[str, Field(pattern=r"^[0-9a-f]{16}(-\d+)?$")]


class Passage(Model):
    """Offsets count from the start of a message as it was read. They run on into those joined to it."""

    model_config = ConfigDict(frozen=True)

    message: MessageId
    start: int = Field(ge=0)
    end: int

    @model_validator(mode="after")
    def _runs_forward(self) -> Self:
        if self.end < self.start:
            raise ValueError("the passage ends before it starts")
        return self


class Command(Model):
    model_config = ConfigDict(frozen=True, extra="forbid")

    # It can change which moments are picked, so the suggested quotes are fixed first.
    moves_moments: ClassVar[bool] = False
    # It follows a text box key by key. The box has its own undo, so the log keeps only the latest.
    typed: ClassVar[bool] = False

    @property
    def slot(self) -> Hashable | None:
        """A later command with the same slot makes this one void, so it is left out of a saved file."""
        return type(self) if self.typed else None


class Suggest(Command):
    """The quotes that the report began with. Nothing is added to them unasked."""

    do: Literal["suggest"] = "suggest"
    passages: list[Passage]


class Quote(Command):
    moves_moments = True

    do: Literal["quote"] = "quote"
    passages: list[Passage] = Field(min_length=1)
    chosen: bool


class Dismiss(Command):
    moves_moments = True

    do: Literal["dismiss"] = "dismiss"
    code: str
    passages: list[Passage] = Field(min_length=1)
    # Words that leave the report for as long as the dismissal stands.
    takes_out: list[Passage] = Field(default_factory=list)


class Restore(Command):
    moves_moments = True

    do: Literal["restore"] = "restore"
    code: str
    passages: list[Passage] = Field(min_length=1)


class _OnMark(Command):
    moves_moments = True

    id: str

    @property
    def slot(self) -> Hashable:
        return "mark", self.id


class Mark(_OnMark):
    """Mark a passage that the readers missed, which also quotes it."""

    do: Literal["mark"] = "mark"
    passages: list[Passage] = Field(min_length=1)
    code: str | None = None
    label: str = Field(default="", max_length=200)


class Unmark(_OnMark):
    do: Literal["unmark"] = "unmark"


class Narrow(Command):
    moves_moments = True

    do: Literal["narrow"] = "narrow"
    left_out: list[MessageId] = Field(default_factory=list)
    since: datetime.date | None = None
    until: datetime.date | None = None

    @model_validator(mode="after")
    def _runs_forward(self) -> Self:
        if self.since and self.until and self.until < self.since:
            raise ValueError("the period ends before it starts")
        return self

    @property
    def slot(self) -> Hashable:
        return Narrow


class SetFiction(Command):
    moves_moments = True

    do: Literal["fiction"] = "fiction"
    conversation: MessageId
    fiction: bool


class Rename(Command):
    do: Literal["rename"] = "rename"
    names: dict[Role, str]

    @property
    def slot(self) -> Hashable:
        return Rename


class AddEvent(Command):
    """With the id of an event that is there already, this edits it."""

    do: Literal["add-event"] = "add-event"
    event: LifeEvent

    @property
    def slot(self) -> Hashable:
        return "event", self.event.id


class RemoveEvent(Command):
    do: Literal["remove-event"] = "remove-event"
    id: str

    @property
    def slot(self) -> Hashable:
        return "event", self.id


class DecideEvent(Command):
    """Accepts, edits, rejects or reopens a proposal. It holds all it needs, so it outlives the proposal."""

    do: Literal["decide-event"] = "decide-event"
    passage: Passage
    verdict: Verdict
    kinds: list[EventKind] = Field(min_length=1)
    text: str = ""
    people: str = ""
    date: datetime.date | None = None

    @property
    def slot(self) -> Hashable:
        return DecideEvent, self.passage


class DecidePerson(Command):
    """With the `person` of someone who is accepted already, this merges."""

    do: Literal["decide-person"] = "decide-person"
    labels: list[Words] = Field(min_length=1)
    verdict: Verdict
    person: str

    @property
    def slot(self) -> Hashable:
        return DecidePerson, *self.labels


class LeaveOut(Command):
    """Of the clinician's page."""

    do: Literal["leave-out"] = "leave-out"
    item: str
    about: Passage | None = None
    left_out: bool

    @property
    def slot(self) -> Hashable:
        return LeaveOut, self.item, self.about


class SetNotes(Command):
    typed = True

    do: Literal["notes"] = "notes"
    text: str


class HideNames(Command):
    typed = True

    do: Literal["hide-names"] = "hide-names"
    names: list[str]


class MaskNames(Command):
    typed = True

    do: Literal["mask-names"] = "mask-names"
    names: str


class SetPrinting(Command):
    do: Literal["printing"] = "printing"
    own_codes: bool
    hidden_passages: bool
    proposals: bool = False


# Words of a hidden reply. They stay hidden, although a new reading may not mark them.
Hides = list[Passage]


class Correction(Command):
    """Changes where messages begin or whose they are, so the conversation is read again."""

    moves_moments = True


class Swap(Correction):
    do: Literal["swap"] = "swap"
    conversations: list[MessageId] = Field(min_length=1)
    swapped: bool


class Reassign(Correction):
    do: Literal["reassign"] = "reassign"
    at: Passage
    role: Role


class Split(Correction):
    """A new message, of this speaker, begins here."""

    do: Literal["split"] = "split"
    at: Passage
    role: Role
    hides: Hides = Field(default_factory=list)


class Join(Correction):
    """The message that begins here belongs to the one before."""

    do: Literal["join"] = "join"
    at: Passage
    hides: Hides = Field(default_factory=list)


AnyCommand = Annotated[
    Suggest
    | Quote
    | Dismiss
    | Restore
    | Mark
    | Unmark
    | Narrow
    | SetFiction
    | Rename
    | AddEvent
    | RemoveEvent
    | DecideEvent
    | DecidePerson
    | LeaveOut
    | SetNotes
    | HideNames
    | MaskNames
    | SetPrinting
    | Swap
    | Reassign
    | Split
    | Join,
    Field(discriminator="do"),
]
