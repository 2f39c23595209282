"""What every language-model back end takes, returns and raises."""

import json
import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from ..models.llm import ClaudeConfig

# With the context that goes before them, this stays under the function's `max_request_bytes`.
MOST_WINDOW_BYTES = 24_000


@cache
def config() -> ClaudeConfig:
    """Claude's models, limits and prices. The function reads the same file."""
    return ClaudeConfig.model_validate_json(files(__package__).joinpath("claude.json").read_bytes())


@dataclass(frozen=True)
class Question:
    prompt: str
    content: str
    schema: dict[str, Any]
    # The same question for the site's function, which holds the prompt and the schema itself.
    route: str
    body: dict[str, Any]


class ReadFailed(Exception):
    """A request that gave no usable answer. `sent` is False only if it is certain that no text left."""

    def __init__(self, id: str, retry_after: float | None = None, *, sent: bool = True) -> None:
        super().__init__(id)
        self.id, self.retry_after, self.sent = id, retry_after, sent


class Backend(ABC):
    # The reader's name in a report, what people are told it is called, and the model's id if known.
    reader = "claude"
    title = "Claude"
    model: str | None = None
    at_a_time = 3

    def window_bytes(self, prompt: str) -> int:
        """How much text one request may hold."""
        return MOST_WINDOW_BYTES

    async def reach(self, route: str) -> None:  # noqa: B027
        """Raise ReadFailed for whatever can be found wrong without sending any text."""

    @abstractmethod
    async def ask(self, question: Question) -> object:
        """The JSON that the model wrote, or ReadFailed."""

    def remarks(self) -> list[str]:
        """What to tell the person at a terminal after a read, such as its cost."""
        return []


def retry_after(header: str | None) -> int | None:
    return int(header) if header and re.fullmatch(r"\d{1,7}", header) else None


def parse(content: str | bytes) -> Any:
    """None for anything that is not JSON."""
    try:
        return json.loads(content)
    except (ValueError, RecursionError):
        return None


def written_json(text: str) -> object:
    """The one object in a model's words, past any thinking, code fence or sentence of introduction."""
    if text.lstrip().startswith(("{", "```")) and (whole := _only_object(text)) is not None:
        return whole
    # Some chat templates write the opening tag themselves. A draft in unfinished thinking is no answer.
    _, closed, after = text.partition("</think>")
    answer = _only_object(after if closed else text.partition("<think>")[0])
    if answer is None:
        raise ReadFailed("malformed")
    return answer


def _only_object(text: str) -> object:
    return parse(text[max(0, text.find("{")) : text.rfind("}") + 1])
