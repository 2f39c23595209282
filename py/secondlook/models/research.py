"""The workbench's stored formats."""

from typing import Literal, Self

from pydantic import AwareDatetime, ConfigDict, Field, model_validator

from .base import Model
from .chat import Role, Turn


class Passage(Model):
    code: str
    start: int = Field(ge=0)
    end: int


class GoldRow(Model):
    """One labelled message. A code in neither list is unknown, not negative."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    version: Literal[1] = 1
    text: str
    role: Role
    present: list[str] = Field(default_factory=list)
    absent: list[str] = Field(default_factory=list)
    passages: list[Passage] = Field(default_factory=list)
    # Rows that give both are read together, in the order of their turns. Any other row is read alone.
    conversation: str | None = None
    turn: int | None = Field(default=None, ge=0)
    # Rows of one group are not independent, so intervals resample them together.
    group: str | None = None
    synthetic: bool = False

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if not {"present", "absent"} & self.model_fields_set:
            raise ValueError("a row needs a list named present or absent")
        if both := set(self.present) & set(self.absent):
            raise ValueError(f"{min(both)} is both present and absent")
        for passage in self.passages:
            if passage.code not in self.present:
                raise ValueError(f"a passage marks {passage.code}, which is not listed as present")
            if not passage.start < passage.end <= len(self.text):
                raise ValueError(f"the passage of {passage.code} is empty or lies outside the text")
        return self


Action = Literal["accept", "reject", "recode", "add", "finish", "ratify", "undo"]

_PASSAGE = {"code", "start", "end"}
_DETAILS: dict[Action, set[str]] = {
    "accept": _PASSAGE,
    "reject": _PASSAGE,
    "recode": _PASSAGE | {"to"},
    "add": _PASSAGE,
    "finish": set(),
    "ratify": {"code", "present"},
    "undo": {"undoes"},
}


class Command(Model):
    """One thing that a coder did to one message."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    id: str = Field(min_length=1)
    coder: str = Field(pattern=r"^[^\x00-\x1f\x7f-\x9f]+$", max_length=60)
    time: AwareDatetime
    # The codebooks in use, each as "id@version".
    codebooks: list[str]
    blind: bool
    action: Action
    conversation: str
    turn: int = Field(ge=0)
    code: str | None = None
    start: int | None = Field(default=None, ge=0)
    end: int | None = None
    to: str | None = None
    present: bool | None = None
    undoes: str | None = None

    @model_validator(mode="after")
    def _has_its_details(self) -> Self:
        wanted = _DETAILS[self.action]
        if {name for name in set().union(*_DETAILS.values()) if getattr(self, name) is not None} != wanted:
            raise ValueError(f"{self.action} takes {', '.join(sorted(wanted)) or 'no further fields'}")
        return self


class LoggedCode(Model):
    id: str
    scope: Role
    name: str
    definition: str
    exclusions: str


class LoggedCodebook(Model):
    """A codebook as its coders saw it, so that a log means the same after the codebook has changed."""

    id: str
    version: str
    codes: list[LoggedCode]

    @property
    def label(self) -> str:
        return f"{self.id}@{self.version}"


class LoggedConversation(Model):
    id: str
    title: str | None = None
    turns: list[Turn] = Field(min_length=1)
    # The participant, where a run named one.
    group: str | None = None
    # Where it came from a run, a digest of that run's findings in it.
    run: str | None = None


class Dispute(Model):
    """A tied vote that waits to be ratified."""

    conversation: str
    turn: int = Field(ge=0)
    code: str
    present: list[str]
    absent: list[str]
    passages: list[tuple[int, int]]


class LogFile(Model):
    format: Literal["secondlook-review"]
    version: Literal[1]
    codebooks: list[LoggedCodebook]
    conversations: list[LoggedConversation]
    commands: list[Command]
    disputes: list[Dispute] = Field(default_factory=list)


class KeyFile(Model):
    """The secret behind the pseudonyms of `share`."""

    format: Literal["secondlook-key"]
    version: Literal[1]
    secret: str = Field(pattern=r"^[0-9a-f]{64}$", repr=False)


class Score(Model):
    model_config = ConfigDict(allow_inf_nan=False)

    value: float | None
    interval: tuple[float, float] | None


class HistoryEntry(Model):
    """One line of `eval --history`. Scores are by message, and keyed by measure."""

    format: Literal["secondlook-history"]
    version: Literal[1]
    time: AwareDatetime
    label: str
    reader: str
    # A digest of the rows and their labels.
    gold: str
    rows: int
    synthetic: bool
    pooled: dict[str, Score]
    codes: dict[str, dict[str, Score]]
