"""The Claude reader's configuration, and one entry of Claude's answer."""

from .base import Model


class ClaudeConfig(Model):
    model: str
    fallback_model: str
    max_tokens: int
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
    reasoning: str | None = None
