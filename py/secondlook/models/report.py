"""What readers propose, and the report that comes out."""

from operator import not_
from typing import Any, Literal

from pydantic import ConfigDict, Field, model_validator

from .base import Model
from .chat import Conversation, Notice
from .llm import Coverage
from .reader import FIRST_READERS, ReaderInfo
from .record import Event
from .safety import CrisisSign, SafetyState
from .wording import Wording, with_wording

Confidence = Literal["uncertain", "low", "medium", "high"]


class Candidate(Model):
    """A reader's claim, before code has verified or calibrated it."""

    code: str
    turn: int
    quote: str
    confidence: float
    reasoning: str
    reader: str
    # Where the reader saw the quote. Without it, the first occurrence counts.
    start: int | None = None
    # The reader's own measured precision for this code, used in place of the code's multiplier.
    multiplier: float | None = None


class Finding(Model):
    code: str
    turn: int
    start: int
    end: int
    quote: str
    confidence: Confidence
    reasoning: str
    readers: list[str]
    # True when a code of another codebook marks the same passage.
    corroborated: bool = False


class Signal(Model):
    """A plain sentence about the whole conversation. Its evidence is in further fields."""

    model_config = ConfigDict(extra="allow")

    id: str
    summary: str
    wording: Wording | None = None

    @model_validator(mode="before")
    @classmethod
    def _keep_wording(cls, fields: Any) -> Any:
        return with_wording(fields, "summary")

    @classmethod
    def of(cls, id: str, summary: str, **evidence: object) -> "Signal":
        return cls.model_validate({"id": id, "summary": summary, **evidence})


class ConversationReport(Conversation):
    findings: list[Finding] = Field(default_factory=list)
    events: list[Event] = Field(default_factory=list)
    crisis: list[CrisisSign] = Field(default_factory=list)
    safety: SafetyState = Field(default_factory=SafetyState)
    signals: list[Signal] = Field(default_factory=list)
    # Candidates that failed verification, counted by reason.
    dropped: dict[str, int] = Field(default_factory=dict)
    readers: list[ReaderInfo] = Field(default_factory=list)
    # By turn, how unsure the encoder was. Kept only for the review page, which orders messages by it.
    doubts: dict[int, float] = Field(default_factory=dict, exclude_if=not_)

    def readers_of(self, finding: Finding) -> list[ReaderInfo]:
        known = {reader.name: reader for reader in (*FIRST_READERS, *self.readers)}
        return [known.get(name) or ReaderInfo(name=name) for name in finding.readers]

    @property
    def in_crisis(self) -> bool:
        """From here on, no model-written word is shown."""
        return self.safety.level == "high" or any(sign.level == "high" for sign in self.crisis)


class Report(Model):
    version: Literal[1] = 1
    notices: list[Notice] = Field(default_factory=list)
    conversations: list[ConversationReport] = Field(default_factory=list)
    coverage: list[Coverage] = Field(default_factory=list, exclude_if=lambda coverage: not coverage)
