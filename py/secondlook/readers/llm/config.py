"""Models, limits and prices. The function reads the same file."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from ... import backends
from ...models.claude import ClaudeConfig


@cache
def config() -> ClaudeConfig:
    return ClaudeConfig.model_validate_json(files(backends).joinpath("claude.json").read_bytes())


def chosen_models(environment: Mapping[str, str]) -> tuple[str, str]:
    """The model, and the one that is tried once when it refuses."""
    return (
        environment.get("CLAUDE_MODEL") or config().model,
        environment.get("CLAUDE_FALLBACK_MODEL") or config().fallback_model,
    )


def cost(model: str, usage: Mapping[str, object]) -> float | None:
    """US dollars for the `usage` of a response, or None for a model whose prices we do not have."""
    prices = config().usd_per_million_tokens.get(model)
    if prices is None:
        return None
    return (
        sum(price * tokens for kind, price in prices.items() if isinstance(tokens := usage.get(kind), int))
        / 1e6
    )
