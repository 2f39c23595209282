"""The Claude reader's configuration, and one entry of Claude's answer."""

from typing import Annotated

from pydantic import AliasChoices, Field

from .base import Model

# A model is asked for `explanation`, since a field called `reasoning` can draw a refusal. Either is taken.
Explanation = Annotated[str | None, Field(validation_alias=AliasChoices("explanation", "reasoning"))]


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


class Label(Model):
    code: str
    turn: int
    quote: str
    confidence: float
    reasoning: Explanation = None
