"""Reads a whole report with Claude at the command line."""

import asyncio
from collections.abc import Callable, Sequence

from ..models import Report
from ..pipeline import Settings
from ..readers.llm.notices import explain, record
from ..readers.llm.reading import Coverage, Read
from ..readers.llm.request import ReadFailed, estimate_cost, window_params
from ..readers.llm.windows import Window
from .claude_api import Caller
from .progress import progress_bar

# A busy service gets one more try, if it asks for no longer a pause than this.
_LONGEST_PAUSE_SECONDS = 10


def read_report(report: Report, settings: Settings, names: Sequence[str], say: Callable[[str], None]) -> None:
    """Add Claude's findings and a notice of what it covered. A failure costs none of the report."""
    coverages = [Coverage(index, conversation) for index, conversation in enumerate(report.conversations)]
    try:
        caller = Caller()
    except ReadFailed as missing:
        failure: ReadFailed | None = missing
    else:
        try:
            failure = asyncio.run(_read(caller, lambda: Read(coverages, names, settings), say))
        except KeyboardInterrupt:
            failure = ReadFailed("cancelled")
        say(caller.spent())
    record(report, coverages, failure)
    if failure:
        say("secondlook: " + " ".join(explain(failure)))


async def _read(caller: Caller, plan: Callable[[], Read], say: Callable[[str], None]) -> ReadFailed | None:
    async def send(window: Window, labels_only: bool) -> object:
        return await caller.ask(lambda model: window_params(model, window, labels_only=labels_only))

    async def attempt(read: Read) -> ReadFailed | None:
        with progress_bar("Claude is reading") as show:
            await read.run(send, lambda done, total: show(done / total))
        return read.failure

    first = plan()
    if len(first.waiting) > 1:
        estimate = estimate_cost(caller.models[0], (window for _, window in first.waiting))
        price = "" if estimate is None else f", for up to about ${estimate:.2f}"
        say(
            f"Sending {len(first.waiting):,} parts to Anthropic{price}. Ctrl+C stops and keeps what was read."
        )
    failure = await attempt(first)
    if (
        failure
        and failure.id == "unavailable"
        and (pause := failure.retry_after or 1) <= _LONGEST_PAUSE_SECONDS
    ):
        await asyncio.sleep(pause)
        return await attempt(plan())
    return failure
