"""Claude, through Anthropic's SDK with the user's own key: what is asked, what comes back and its cost."""

import asyncio
import json
import os
from collections import Counter, defaultdict
from collections.abc import Mapping
from importlib.util import find_spec
from math import inf
from typing import TYPE_CHECKING, Any

from ..models import InputError
from ..wording import number, t
from .base import Backend, Question, ReadFailed, config, retry_after, written_json

if TYPE_CHECKING:
    from anthropic import AnthropicError

# For estimates only. English runs at about four bytes a token, and this errs towards more.
_BYTES_PER_TOKEN = 3.5
# A response has a status, and a batch's result only the type of its error.
_ERRORS = (
    (400, "invalid_request_error", "invalid"),
    (401, "authentication_error", "bad-key"),
    (402, "billing_error", "billing"),
    (403, "permission_error", "forbidden"),
    (404, "not_found_error", "bad-model"),
    (413, "request_too_large", "invalid"),
    (429, "rate_limit_error", "unavailable"),
    (504, "timeout_error", "timeout"),
)
# These come as a 400 or a 429.
_OUT_OF_MONEY = ("credit balance", "usage limit", "enforced_spend_limit_reached")


class Anthropic(Backend):
    """With a `limit` in dollars, a request goes only if its worst case fits beside all those in flight."""

    model: str

    def __init__(self, limit: float = inf) -> None:
        self.model = os.environ.get("CLAUDE_MODEL") or config().model
        # Tried once when the first refuses.
        self.fallback = os.environ.get("CLAUDE_FALLBACK_MODEL") or config().fallback_model
        self.limit = limit
        self._usage: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._in_flight: dict[asyncio.Event, float] = {}

    def require_prices(self) -> None:
        if unpriced := [model for model in (self.model, self.fallback) if cost(model, {}) is None]:
            raise InputError(
                t("We have no prices for {model}, so no spending limit could be kept.", model=unpriced[0])
            )

    async def reach(self, route: str) -> None:
        client_options()

    async def ask(self, question: Question) -> object:
        try:
            return await self._within_limit(message_params(self.model, question))
        except ReadFailed as failure:
            if failure.id != "refused":
                raise
        try:
            return await self._within_limit(message_params(self.fallback, question))
        except ReadFailed as failure:
            failure.sent = True
            raise

    async def _within_limit(self, params: dict[str, Any]) -> object:
        most = worst_case(params)
        while self.spent() + sum(self._in_flight.values()) + most > self.limit:
            if not self._in_flight:
                raise ReadFailed("limit", sent=False)
            await next(iter(self._in_flight)).wait()
        landed = asyncio.Event()
        self._in_flight[landed] = most
        try:
            return await self._call(params)
        finally:
            del self._in_flight[landed]
            landed.set()

    async def _call(self, params: dict[str, Any]) -> object:
        import anthropic

        transport = anthropic.DefaultAsyncHttpxClient(follow_redirects=False)
        try:
            async with anthropic.AsyncAnthropic(**client_options(), http_client=transport) as client:
                response = await client.messages.with_raw_response.create(**params)
                message = await response.json()
        except anthropic.AnthropicError as error:
            raise as_failure(error) from None
        except ValueError:
            raise ReadFailed("malformed") from None
        # Refused and cut-off answers are billed too.
        self._usage[params["model"]].update(usage_of(message))
        return open_message(message)

    def _costs(self) -> list[float | None]:
        return [cost(model, usage) for model, usage in self._usage.items()]

    def spent(self) -> float:
        return sum(filter(None, self._costs()))

    def remarks(self) -> list[str]:
        if not self._usage:
            return []
        total = sum(self._usage.values(), Counter[str]())
        sent = sum(count for kind, count in total.items() if kind.endswith("input_tokens"))
        tokens = t("{sent} tokens in, {written} out", sent=sent, written=total["output_tokens"])
        if None in self._costs():
            return [
                t(
                    "Claude's cost is unknown, since we have no prices for that model ({tokens}).",
                    tokens=tokens,
                )
            ]
        return [
            t(
                "Claude cost ${usd} ({tokens}).",
                usd=number(self.spent(), 4),
                tokens=tokens,
            )
        ]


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


def message_params(model: str, question: Question) -> dict[str, Any]:
    """The same body as the site's function makes. The API refuses `temperature` and its kin."""
    return {
        "model": model,
        "max_tokens": config().max_tokens + config().thinking_tokens.get(model, 0),
        "system": [{"type": "text", "text": question.prompt, "cache_control": {"type": "ephemeral"}}],
        "messages": [{"role": "user", "content": question.content}],
        "output_config": {"format": {"type": "json_schema", "schema": question.schema}},
    }


def open_message(message: Any) -> object:
    """The JSON that Claude wrote in a response. Only a finished answer is parsed."""
    try:
        stop = message["stop_reason"]
        if stop == "end_turn":
            return written_json(
                "".join(part["text"] for part in message["content"] if part["type"] == "text")
            )
    except (KeyError, TypeError):
        raise ReadFailed("malformed") from None
    if stop in ("max_tokens", "model_context_window_exceeded"):
        raise ReadFailed("cut-off")
    raise ReadFailed("refused" if stop == "refusal" else "malformed")


def as_failure(error: "AnthropicError") -> ReadFailed:
    import anthropic

    if isinstance(error, anthropic.APIConnectionError):
        id = "timeout" if isinstance(error, anthropic.APITimeoutError) else "offline"
        return ReadFailed(id, sent=type(error.__cause__).__name__ not in ("ConnectError", "ConnectTimeout"))
    if not isinstance(error, anthropic.APIStatusError):
        return ReadFailed("malformed")
    wait = retry_after(error.response.headers.get("retry-after"))
    id = error_id(error.body, error.status_code)
    return ReadFailed(id, wait if id == "unavailable" else None)


def error_id(body: object, status: int | None = None) -> str:
    if any(sign in str(body) for sign in _OUT_OF_MONEY):
        return "billing"
    match body:
        case {"error": {"type": str(named)}}:
            pass
        case _:
            named = ""
    known = (id for code, kind, id in _ERRORS if (code == status if status else kind == named))
    return next(known, "rejected" if status and status < 500 else "unavailable")


def usage_of(message: object) -> dict[str, int]:
    match message:
        case {"usage": dict(usage)}:
            return {kind: count for kind, count in usage.items() if isinstance(count, int)}
    return {}


def cost(model: str, usage: Mapping[str, int]) -> float | None:
    """US dollars, or None for a model whose prices we do not have."""
    prices = config().usd_per_million_tokens.get(model)
    return None if prices is None else sum(price * usage.get(kind, 0) for kind, price in prices.items()) / 1e6


def likely_most(params: dict[str, Any]) -> float | None:
    """The cost in English if nothing is cached and the answer is as long as allowed."""
    usage = {"input_tokens": round(_size(params) / _BYTES_PER_TOKEN), "output_tokens": params["max_tokens"]}
    return cost(params["model"], usage)


def worst_case(params: dict[str, Any]) -> float:
    """The cost in any language: a token for every byte at the dearest rate, and the longest answer."""
    usage = {"cache_creation_input_tokens": _size(params), "output_tokens": params["max_tokens"]}
    return cost(params["model"], usage) or 0


def _size(params: dict[str, Any]) -> int:
    return len(json.dumps(params, ensure_ascii=False).encode())
