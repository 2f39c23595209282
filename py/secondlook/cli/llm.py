"""Runs a language model's read at the command line, for `analyze`, `check-in`, `eval` and `compare`."""

import asyncio
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Any

from ..backends.anthropic import Anthropic, likely_most, message_params, worst_case
from ..backends.base import Backend
from ..llm_read import ReportRead
from ..models import InputError, Report
from ..models.research import GoldRow
from ..pipeline import Settings, blank_report
from ..readers.llm.notices import explain
from ..readers.llm.prompt import system_prompt
from ..readers.llm.reader import LanguageModelReader
from ..readers.llm.reading import ABOUT_ONE_WINDOW, Patience, Read
from ..research.files import opened
from ..research.gold import Found, conversations, found_in
from ..research.printing import say
from ..wording import joined, number, t, tn
from .llm_flags import NOTHING_SENT
from .progress import progress_bar

# Someone waits for `analyze`. Nobody need wait for a run over a corpus, and an outage would spoil it.
_WAITING = Patience(retries=1, longest_pause=10)
UNATTENDED = Patience(retries=3, longest_pause=60)


def run(read: Read[Any]) -> None:
    with progress_bar(t("The model is reading")) as show:
        asyncio.run(read.run(lambda done, total: show(done / total)))


def say_remarks(backend: Backend) -> None:
    for remark in backend.remarks():
        say(remark)


def read_report(report: Report, backend: Backend, names: Sequence[str], settings: Settings) -> None:
    """Add the model's findings, and a notice of what it covered. A failure costs none of the report."""
    read = ReportRead(report, LanguageModelReader(backend, names, _WAITING), settings)
    if (count := len(read.waiting)) > 1:
        said = [
            tn(
                "Sending {count} part to {model}.",
                "Sending {count} parts to {model}.",
                count=count,
                model=backend.title,
            )
        ]
        if isinstance(backend, Anthropic) and (
            usd := sum(likely_most(each) or 0 for each in _requests(read, backend))
        ):
            said += [t("That costs up to about ${usd}.", usd=number(usd, 2))]
        say(joined([*said, t("Ctrl+C stops and keeps what was read.")]))
    with suppress(KeyboardInterrupt):
        run(read)
    say_remarks(backend)
    if read.failure:
        say("secondlook: " + joined(explain(backend.title, read.failure)))


def _requests(read: ReportRead, claude: Anthropic) -> Iterator[dict[str, Any]]:
    return (message_params(claude.model, subject.question(window)) for subject, window in read.waiting)


def read_gold(
    readers: Sequence[str], rows: list[GoldRow], server: Backend | None, settings: Settings, args: Namespace
) -> list[Found]:
    """Each reader is `claude` or `llm`, with `:PROMPT` for another prompt. Claude's reads share the limit."""
    claude = Anthropic(inf if args.max_cost is None else args.max_cost)
    backends = {backend.reader: backend for backend in (claude, server) if backend}
    reads: list[tuple[Report, ReportRead]] = []
    for name, has_prompt, path in (reader.partition(":") for reader in readers):
        prompt = _prompt(Path(path)) if has_prompt else system_prompt()
        report = Report(conversations=[blank_report(chat) for _, chat in conversations(rows)])
        reader = LanguageModelReader(backends[name], args.mask, UNATTENDED, prompt)
        reads.append((report, ReportRead(report, reader, settings)))
    if costs := [
        worst_case(each) for _, read in reads if read.backend is claude for each in _requests(read, claude)
    ]:
        claude.require_prices()
        say(estimate(len(costs), claude.model, sum(costs)))
        if args.max_cost is None:
            raise InputError(NOTHING_SENT())
    try:
        for _, read in reads:
            run(read)
            _check_scorable(read)
    finally:
        for backend in backends.values():
            say_remarks(backend)
    return [found_in(rows, report.conversations) for report, _ in reads]


def estimate(requests: int, model: str, usd: float) -> str:
    return tn(
        "Estimate: {count} request to {model}, up to about ${usd}. Short answers cost far less.",
        "Estimate: {count} requests to {model}, up to about ${usd}. Short answers cost far less.",
        count=requests,
        model=model,
        usd=number(usd, 2),
    )


def _prompt(path: Path) -> str:
    with opened(path) as file:
        prompt = file.read().decode("utf-8-sig", "replace")
    if not prompt.strip() or "\ufffd" in prompt:
        raise InputError(t("{file} is empty, or is not UTF-8 text.", file=str(path)))
    return prompt


def _check_scorable(read: ReportRead) -> None:
    """How a model answers a message is part of its score. An outage says nothing about it."""
    if read.failure is None:
        return
    why = explain(read.backend.title, read.failure)
    if read.failure.id not in ABOUT_ONE_WINDOW or not any(record.read for record in read.records):
        raise InputError(joined([*why, t("Nothing is scored, since unread rows would count as misses.")]))
    say(
        tn(
            "{model} refused, or gave no usable answer, for {count} row: scored as unmarked.",
            "{model} refused, or gave no usable answer, for {count} rows: scored as unmarked.",
            count=sum(len(read.unread(record)) for record in read.records),
            model=read.backend.title,
        )
    )
