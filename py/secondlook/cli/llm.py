"""Runs a language model's read at the command line, for every command but `batch`."""

import asyncio
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..backends.anthropic import Anthropic, likely_most, message_params, worst_case
from ..backends.base import Backend
from ..llm_read import ReportRead
from ..models import InputError, Report
from ..models.research import GoldRow
from ..pipeline import Settings, blank_report
from ..readers.llm.masking import name_counts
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


def say_masked(names: Sequence[str], texts: Iterable[str]) -> None:
    """Before anything is sent, since a misspelt name hides nothing."""
    for name, count in (name_counts(names, texts) if names else {}).items():
        if count:
            said = tn("{name}: hidden {count} time", "{name}: hidden {count} times", name=name, count=count)
        else:
            said = t("{name}: not found in this text", name=name)
        say(f"--mask {said}")


def read_report(report: Report, backend: Backend, names: Sequence[str], settings: Settings) -> None:
    """Add the model's findings, and a notice of what it covered. A failure costs none of the report."""
    read = ReportRead(report, LanguageModelReader(backend, names, _WAITING), settings)
    say_masked(names, (turn.text for each in report.conversations for turn in each.turns))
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


class GoldRead(ReportRead):
    """How a model answers a message is part of its score. An outage says nothing about it."""

    def __init__(self, rows: Sequence[GoldRow], reader: LanguageModelReader, settings: Settings) -> None:
        self._rows = rows
        report = Report(conversations=[blank_report(chat) for _, chat in conversations(rows)])
        super().__init__(report, reader, settings)

    def found(self) -> Found:
        return found_in(self._rows, self._report.conversations)

    def is_scorable(self) -> bool:
        if self.failure is None:
            return True
        return self.failure.id in ABOUT_ONE_WINDOW and any(record.read for record in self.records)

    def require_scorable(self) -> None:
        if self.failure is None:
            return
        if not self.is_scorable():
            why = explain(self.backend.title, self.failure)
            raise InputError(joined([*why, t("Nothing is scored, since unread rows would count as misses.")]))
        say(
            tn(
                "{model} refused, or gave no usable answer, for {count} row: scored as unmarked.",
                "{model} refused, or gave no usable answer, for {count} rows: scored as unmarked.",
                count=sum(len(self.unread(record)) for record in self.records),
                model=self.backend.title,
            )
        )


def read_gold(
    readers: Sequence[str], rows: list[GoldRow], server: Backend | None, settings: Settings, args: Namespace
) -> list[Found]:
    """Each reader is `claude` or `llm`, with `:PROMPT` for another prompt. Claude's reads share the limit."""
    claude = Anthropic()
    backends = {backend.reader: backend for backend in (claude, server) if backend}
    reads = []
    for name, has_prompt, path in (reader.partition(":") for reader in readers):
        prompt = chosen_prompt(Path(path) if has_prompt else None)
        reads.append(
            GoldRead(rows, LanguageModelReader(backends[name], args.mask, UNATTENDED, prompt), settings)
        )
    say_masked(args.mask, (row.text for row in rows))
    require_limit(reads, claude, args.max_cost)
    try:
        for read in reads:
            run(read)
            read.require_scorable()
    finally:
        for backend in backends.values():
            say_remarks(backend)
    return [read.found() for read in reads]


def require_limit(reads: Sequence[GoldRead], claude: Anthropic, limit: float | None) -> None:
    """Say what Claude's part may cost, and hold it to the limit."""
    if costs := [
        worst_case(each) for read in reads if read.backend is claude for each in _requests(read, claude)
    ]:
        claude.require_prices()
        say(estimate(len(costs), claude.model, sum(costs)))
        if limit is None:
            raise InputError(NOTHING_SENT())
        claude.limit = limit


def estimate(requests: int, model: str, usd: float) -> str:
    return tn(
        "Estimate: {count} request to {model}, up to about ${usd}. Short answers cost far less.",
        "Estimate: {count} requests to {model}, up to about ${usd}. Short answers cost far less.",
        count=requests,
        model=model,
        usd=number(usd, 2),
    )


def chosen_prompt(path: Path | None) -> str:
    if path is None:
        return system_prompt()
    with opened(path) as file:
        prompt = file.read().decode("utf-8-sig", "replace")
    if not prompt.strip() or "\ufffd" in prompt:
        raise InputError(t("{file} is empty, or is not UTF-8 text.", file=str(path)))
    return prompt
