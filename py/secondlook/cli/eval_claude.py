"""Claude as a reader of ground truth, with our prompt or another, under a spending limit."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..models import InputError
from ..models.research import GoldRow
from ..pipeline import Settings, blank_report
from ..readers.llm.config import cost
from ..readers.llm.notices import explain
from ..readers.llm.prompt import answer_schema, system_prompt
from ..readers.llm.reading import Coverage, Read
from ..readers.llm.request import ReadFailed, message_params
from ..readers.llm.windows import Window
from ..research.files import opened
from ..research.gold import Found, conversations, found_in
from ..research.prices import priced_models, worst_case
from ..research.printing import say
from ..signals.wording import counted
from .claude_api import Caller
from .progress import progress_bar
from .spending import NOTHING_SENT

# How Claude answers a message is part of what is scored. Any other failure says nothing about the reader.
_OWN_FAILURES = ("refused", "malformed")
_ATTEMPTS = 4
_LONGEST_PAUSE_SECONDS = 60


class _LimitedCaller(Caller):
    """Sends a request only if its worst case, and that of all in flight, fits under the limit."""

    def __init__(self, limit: float) -> None:
        super().__init__()
        self._limit = limit
        self._in_flight: list[float] = []
        self._landed = asyncio.Event()

    async def _call(self, params: dict[str, Any]) -> object:
        most = worst_case(params)
        while self._usd() + sum(self._in_flight) + most > self._limit:
            if not self._in_flight:
                raise ReadFailed("limit")
            self._landed.clear()
            await self._landed.wait()
        self._in_flight.append(most)
        try:
            return await super()._call(params)
        finally:
            self._in_flight.remove(most)
            self._landed.set()

    def _usd(self) -> float:
        return sum(cost(model, usage) or 0 for model, usage in self._usage.items())


def read_with_claude(
    readers: Sequence[str], rows: list[GoldRow], settings: Settings, names: Sequence[str], limit: float | None
) -> list[Found]:
    """Each reader is `claude` or `claude:PROMPT`. They share the limit."""
    prompts, (model, _) = [_prompt(reader) for reader in readers], priced_models()
    windows = [window for coverage in _unread(rows) for window in coverage.windows(names)]
    most = sum(worst_case(_request(model, prompt, window)) for prompt in prompts for window in windows)
    requests = counted(len(prompts) * len(windows), "request")
    say(f"Estimate: {requests} to {model}, up to about ${most:.2f}. Short answers cost far less.")
    if limit is None:
        raise InputError(NOTHING_SENT)

    async def read_all(caller: Caller) -> list[Found]:
        try:
            return [await _read(caller, prompt, rows, settings, names) for prompt in prompts]
        finally:
            say(caller.spent())

    try:
        return asyncio.run(read_all(_LimitedCaller(limit)))
    except ReadFailed as failure:
        why = "Stopped at the spending limit." if failure.id == "limit" else " ".join(explain(failure))
        raise InputError(f"{why} Nothing is scored, since unread rows would count as misses.") from None


def _prompt(reader: str) -> str:
    if reader == "claude":
        return system_prompt()
    path = Path(reader.removeprefix("claude:"))
    with opened(path) as file:
        prompt = file.read().decode("utf-8-sig", "replace")
    if not prompt.strip() or "\ufffd" in prompt:
        raise InputError(f"{path} is empty, or is not UTF-8 text.")
    return prompt


def _unread(rows: list[GoldRow]) -> list[Coverage]:
    return [Coverage(index, blank_report(chat)) for index, (_, chat) in enumerate(conversations(rows))]


def _request(model: str, prompt: str, window: Window, labels_only: bool = False) -> dict[str, Any]:
    return message_params(model, prompt, window.transcript(), answer_schema(labels_only=labels_only))


async def _read(
    caller: Caller, prompt: str, rows: list[GoldRow], settings: Settings, names: Sequence[str]
) -> Found:
    async def send(window: Window, labels_only: bool) -> object:
        return await caller.ask(lambda model: _request(model, prompt, window, labels_only))

    coverages = _unread(rows)
    for attempt in range(1, _ATTEMPTS + 1):
        read = Read(coverages, names, settings)
        with progress_bar("Claude is reading") as show:
            await read.run(send, lambda done, total: show(done / total))
        if read.failure is None or read.failure.id in _OWN_FAILURES:
            break
        if read.failure.id != "unavailable" or attempt == _ATTEMPTS:
            raise read.failure
        await asyncio.sleep(min(read.failure.retry_after or attempt, _LONGEST_PAUSE_SECONDS))
    if unread := sum(len(coverage.missing()) for coverage in coverages):
        say(f"Claude refused, or gave no usable answer, for {counted(unread, 'row')}: scored as unmarked.")
    return found_in(rows, (coverage.conversation for coverage in coverages))
