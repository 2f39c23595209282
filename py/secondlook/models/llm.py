"""A language model's answer, the record of what it was sent and has read, and Claude's configuration."""

from typing import Annotated

from pydantic import AliasChoices, Field, PlainSerializer

from .base import Model

# A model is asked for `explanation`, since a field called `reasoning` can draw a refusal. Either is taken.
Explanation = Annotated[str | None, Field(validation_alias=AliasChoices("explanation", "reasoning"))]


class Label(Model):
    code: str
    turn: int
    quote: str
    confidence: float
    reasoning: Explanation = None


class Coverage(Model):
    """What a language model was sent of one conversation, and what it has read."""

    conversation: int = 0
    reader: str
    # None where the site's function chooses it.
    model: str | None = None
    # Turns of which any text was sent, whether or not an answer came back.
    sent: Annotated[set[int], PlainSerializer(sorted)] = Field(default_factory=set)
    # By turn, the spans that an answer covered.
    read: dict[int, list[tuple[int, int]]] = Field(default_factory=dict)
    # How many findings the model proposed, and how many of those failed the checks.
    proposed: int = 0
    dropped: int = 0


class ClaudeConfig(Model):
    model: str
    fallback_model: str
    max_tokens: int
    # Added to `max_tokens` for a model that thinks by default, since its thinking counts towards that limit.
    thinking_tokens: dict[str, int]
    timeout_seconds: float
    max_request_bytes: int
    max_reason_length: int
    # By model, then by the name that the API gives that kind of token.
    usd_per_million_tokens: dict[str, dict[str, float]]
