"""The check-in: its packs, what Claude may answer, and what comes out."""

from operator import not_
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from .base import Model
from .chat import Role
from .codebook import Code, Codebook, Strict, Text
from .llm import Explanation
from .report import Confidence
from .safety import Level

Strategy = Literal["crisis", "encourage", "advise", "suggest", "clarify"]
PartKind = Literal["care", "echo", "framing", "experiment", "plain", "question", "closing"]
Choice = Literal["yes", "no", "unsure"]
# The API may change the letter case of an enum's value.
_AnyCase = BeforeValidator(lambda value: str(value).strip().lower())


class PackCode(Code):
    scope: Role = "user"
    framing: Text
    experiment: str = ""
    # One for each round. A yes to either means that the code fits.
    questions: list[Text] = Field(min_length=1, max_length=2)
    # False where the person's words are themselves the harsh judgement or the unusual belief.
    echo: bool = True


class PackText(Strict):
    invitation: Text
    hint: Text
    support: Text
    soft: Text
    echo: Text
    encourage: Text
    clarify: Text
    unclear: Text
    closing: Text
    # In place of the reply, where a pack that advises meets a warning sign.
    set_aside: str = ""
    # After every experiment, since a warning sign can be missed.
    caution: str = ""
    # Where the note tells of things going better.
    better: str = ""


class Pack(Codebook):
    furthest: Literal["suggest", "advise"] = "suggest"
    text: PackText


class Guess(Model):
    """One of Claude's hypotheses, before code has verified or calibrated it."""

    code: Annotated[str, _AnyCase]
    confidence: float
    reasoning: Explanation = None
    quote: str


class Flag(Model):
    """A sign of risk that Claude saw."""

    level: Annotated[Level, _AnyCase]
    kind: Annotated[str, _AnyCase] = ""


class Hypothesis(Model):
    code: str
    confidence: Confidence
    reasoning: str
    quote: str
    # The calibrated number, for the strategy table only.
    value: float = Field(exclude=True)


class Part(Model):
    """One paragraph of a reply. `phrase` is the person's own words, and `text` is always fixed."""

    kind: PartKind
    text: str
    phrase: str | None = None


class Safety(Model):
    level: Level | Literal["none"]
    kinds: list[str]


class Reflection(Model):
    safety: Safety
    hypotheses: list[Hypothesis]
    strategy: Strategy
    questions: list[str]
    reply: str
    # Only at `crisis`, where nothing was made of the note and it is handed back.
    note: str | None = Field(default=None, exclude_if=lambda note: note is None)
    # A warning sign ended the check-in. The hypotheses are then not for showing.
    set_aside: bool = Field(default=False, exclude_if=not_)
    parts: list[Part] = Field(default_factory=list, exclude=True)
