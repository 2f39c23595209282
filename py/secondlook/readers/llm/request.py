"""One call to the Messages API: what it is asked, and how its response is opened."""

import json
import re
from collections.abc import Iterable
from typing import Any

from .config import config, cost
from .prompt import answer_schema, system_prompt
from .windows import Window

# For estimates only. English runs at about four bytes a token, and this errs towards more.
_BYTES_PER_TOKEN = 3.5
_FENCE = re.compile(r"\A```\w*|```\Z")


class ReadFailed(Exception):
    """A request that gave no usable answer. `notices.REASONS` words each id for people."""

    def __init__(self, id: str, retry_after: float | None = None) -> None:
        super().__init__(id)
        self.id = id
        self.retry_after = retry_after


def retry_after(header: str | None) -> int | None:
    return int(header) if header and re.fullmatch(r"\d{1,7}", header) else None


def message_params(model: str, system: str, content: str, schema: dict[str, Any]) -> dict[str, Any]:
    """The body of a request. The API refuses `temperature` and its kin, so there are none."""
    return {
        "model": model,
        "max_tokens": config().max_tokens + config().thinking_tokens.get(model, 0),
        "system": [{"type": "text", "text": system, "cache_control": {"type": "ephemeral"}}],
        "messages": [{"role": "user", "content": content}],
        "output_config": {"format": {"type": "json_schema", "schema": schema}},
    }


def window_params(model: str, window: Window, *, labels_only: bool = False) -> dict[str, Any]:
    return message_params(model, system_prompt(), window.transcript(), answer_schema(labels_only=labels_only))


def open_message(message: object) -> object:
    """The JSON that Claude wrote in a response. Only a finished answer is parsed."""
    if not isinstance(message, dict):
        raise ReadFailed("malformed")
    stop = message.get("stop_reason")
    if stop == "refusal":
        raise ReadFailed("refused")
    if stop in ("max_tokens", "model_context_window_exceeded"):
        raise ReadFailed("cut-off")
    if stop != "end_turn":
        raise ReadFailed("malformed")
    try:
        text = "".join(block["text"] for block in message["content"] if block["type"] == "text")
        return json.loads(_FENCE.sub("", text.strip()))
    except (KeyError, TypeError, ValueError, RecursionError):
        raise ReadFailed("malformed") from None


def estimate_cost(model: str, windows: Iterable[Window]) -> float | None:
    """US dollars if nothing is cached and every answer is as long as allowed. Splits add more."""
    sizes = [len(window.transcript().encode()) + len(system_prompt()) for window in windows]
    tokens = round(sum(sizes) / _BYTES_PER_TOKEN)
    return cost(model, {"input_tokens": tokens, "output_tokens": len(sizes) * config().max_tokens})
