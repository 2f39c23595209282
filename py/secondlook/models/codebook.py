"""A codebook, as loaded from a folder of TOML. docs/research.md explains each field."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from .base import Model
from .chat import Role
from .report import Confidence

Slug = Annotated[str, Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=80)]
Text = Annotated[str, Field(min_length=1)]
# Ways of saying a thing without asserting it. A match in one of them is dropped unless the rule allows it.
Setting = Literal["question", "negation", "condition", "report", "quotation", "draft", "fiction", "roleplay"]
# How a code is treated beyond being found. Policy asks about these, and never about a code's id.
Trait = Literal[
    "harmful", "hidden", "protective", "everyday", "topic", "reality-check", "backs-belief", "spreads-terms",
    "coins-name", "counts-in-fiction",
]  # fmt: skip
# One message, or a conversation in which the person speaks first.
Example = str | list[str]


class Strict(Model):
    """A misspelt field is an error, never a rule that silently does something else."""

    model_config = ConfigDict(extra="forbid")


class Rule(Strict):
    confidence: float = Field(gt=0, le=1)
    reasoning: Text
    patterns: list[str] = Field(default_factory=list)
    regex: list[str] = Field(default_factory=list)
    beside: list[str] = Field(default_factory=list)
    unless: str | None = None
    also: str | None = None
    nearby: str | None = None
    allow: list[Setting] = Field(default_factory=list)
    at_least: int = Field(default=1, ge=1)
    opens_replies: int | None = Field(default=None, ge=1)
    name_adopted: bool = False
    matches: list[Example] = Field(default_factory=list)


class Crisis(Strict):
    """The kinds of crisis that a code stands for. A finding gives a sign of the first."""

    kinds: list[Literal["suicide", "self-harm", "violence"]] = Field(min_length=1)
    # A finding that is less sure than this gives a `medium` sign.
    high_from: Literal["low", "medium", "high"] = "high"


class Code(Strict):
    id: Slug
    codebook: str
    category: Slug = "other"
    scope: Role
    name: Text
    why: Text
    cause: str = ""
    fact: str = ""
    definition: Text
    exclusions: str = ""
    source: str = ""
    kappa: float | None = Field(default=None, ge=-1, le=1)
    multiplier: float | None = Field(default=None, gt=0, le=1)
    traits: list[Trait] = Field(default_factory=list)
    crisis: Crisis | None = None
    unless: str | None = None
    allow: list[Setting] = Field(default_factory=list)
    near_misses: list[Example] = Field(default_factory=list, repr=False)
    rules: list[Rule] = Field(default_factory=list, repr=False)
    # The word lists that its rules may name. Once loaded, these are all the lists of its codebook.
    words: dict[str, str] = Field(default_factory=dict, repr=False, exclude=True)
    # Set by the loader: the file that errors name, and whether it ships with this package.
    file: str = Field(default="", repr=False, exclude=True)
    built_in: bool = Field(default=False, repr=False, exclude=True)

    @property
    def ceiling(self) -> Confidence:
        """We are never surer of a code than the people who defined it were of each other."""
        if self.kappa is None:
            return "medium"
        if self.kappa > 0.7:
            return "high"
        return "medium" if self.kappa >= 0.4 else "low"


class Codebook(Strict):
    format: Literal[1] = 1
    id: Slug
    name: Text
    version: Text
    source: str = ""
    words: dict[str, str] = Field(default_factory=dict, repr=False, exclude=True)
    codes: list[Code] = Field(default_factory=list)
