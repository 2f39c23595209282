"""Calls the Messages API through Anthropic's SDK with the user's own key, and adds up the cost."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from ..readers.llm.config import chosen_models, config, cost
from ..readers.llm.request import ReadFailed, open_message, retry_after

if TYPE_CHECKING:
    from anthropic import AnthropicError

_BY_STATUS = {
    401: "bad-key",
    402: "billing",
    403: "bad-key",
    404: "bad-model",
    429: "unavailable",
    504: "timeout",
}


def client_options() -> dict[str, Any]:
    """Arguments for the SDK's client. Raises ReadFailed if the SDK or the key is missing."""
    if find_spec("anthropic") is None:
        raise ReadFailed("no-sdk")
    key = os.environ.get("ANTHROPIC_API_KEY", "").strip()
    if not key:
        raise ReadFailed("no-key")
    if not (key.isascii() and key.isprintable()):
        raise ReadFailed("bad-key")
    # The SDK's own retries would obey any Retry-After, however long, and could pay three times for one read.
    return {"api_key": key, "max_retries": 0, "timeout": config().timeout_seconds}


def as_failure(error: "AnthropicError") -> ReadFailed:
    import anthropic

    if isinstance(error, anthropic.APITimeoutError):
        return ReadFailed("timeout")
    if isinstance(error, anthropic.APIConnectionError):
        return ReadFailed("offline")
    if not isinstance(error, anthropic.APIStatusError):
        return ReadFailed("malformed")
    if any(sign in str(error.body) for sign in ("usage limit", "enforced_spend_limit_reached")):
        return ReadFailed("billing")
    id = _BY_STATUS.get(error.status_code, "unavailable" if error.status_code >= 500 else "rejected")
    return ReadFailed(id, retry_after(error.response.headers.get("retry-after")))


class Caller:
    def __init__(self) -> None:
        self.models = chosen_models(os.environ)
        self._options = client_options()
        self._usage: defaultdict[str, Counter[str]] = defaultdict(Counter)

    async def ask(self, params_for: Callable[[str], dict[str, Any]]) -> object:
        """Claude's parsed answer to the request that `params_for(model)` builds, or ReadFailed."""
        model, fallback = self.models
        try:
            return await self._call(params_for(model))
        except ReadFailed as failure:
            if failure.id != "refused":
                raise
        return await self._call(params_for(fallback))

    async def _call(self, params: dict[str, Any]) -> object:
        import anthropic

        try:
            async with anthropic.AsyncAnthropic(**self._options) as client:
                response = await client.messages.with_raw_response.create(**params)
                message = await response.json()
        except anthropic.AnthropicError as error:
            raise as_failure(error) from None
        except ValueError:
            raise ReadFailed("malformed") from None
        # Refused and cut-off answers are billed too.
        if isinstance(message, dict) and isinstance(usage := message.get("usage"), dict):
            self._usage[params["model"]].update({kind: n for kind, n in usage.items() if isinstance(n, int)})
        return open_message(message)

    def spent(self) -> str:
        """A line for standard error."""
        costs = [cost(model, usage) for model, usage in self._usage.items()]
        total = sum(self._usage.values(), Counter[str]())
        sent = sum(count for kind, count in total.items() if kind.endswith("input_tokens"))
        tokens = f"{sent:,} tokens in, {total['output_tokens']:,} out"
        if None in costs:
            return f"Claude's cost is unknown, since we have no prices for that model ({tokens})."
        return f"Claude cost ${sum(filter(None, costs)):.4f} ({tokens})."
