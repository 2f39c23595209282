"""The language model's part of `secondlook batch`."""

import asyncio
import json
from argparse import Namespace
from collections.abc import Callable

from ..backends.anthropic import Anthropic
from ..backends.anthropic_batches import Batches
from ..backends.base import Backend, ReadFailed
from ..pipeline import Settings
from ..readers.llm.notices import explain
from ..readers.llm.reader import LanguageModelReader
from ..research.corpus.ledger import Ledger
from ..research.corpus.server_read import read_run
from ..research.corpus.store import Store
from ..research.files import write_text
from ..research.printing import say
from ..wording import joined, number, t, tn
from .llm import UNATTENDED, chosen_prompt, estimate, say_masked, say_remarks
from .llm_flags import NOTHING_SENT
from .progress import progress_in_a_job

COST_LOG = "costs.jsonl"
# The same request may well succeed next time. After any other failure something has to change first.
_PASSING = {"unavailable", "timeout", "offline", "malformed", "refused", "cut-off", "rejected"}


def model_part(backend: Backend, settings: Settings, args: Namespace) -> Callable[[Store], bool]:
    """A faulty prompt is refused now, before any work. The result says whether it got everything done."""
    reader = LanguageModelReader(backend, args.mask, UNATTENDED, chosen_prompt(args.prompt))
    backend.window_bytes(reader.prompt)

    def read(store: Store) -> bool:
        say_masked(args.mask, (turn.text for entry in store.distinct() for turn in entry.report.turns))
        if isinstance(backend, Anthropic):
            return _read_with_claude(store, Ledger(store, backend, reader, settings), backend, args)
        return _read_with_server(store, reader, settings)

    return read


def _read_with_server(store: Store, reader: LanguageModelReader, settings: Settings) -> bool:
    backend = reader.backend
    with progress_in_a_job(t("The model is reading")) as show:
        asyncio.run(read_run(store, reader, settings, show))
    say_remarks(backend)
    for id, count in store.failures().items():
        lead = tn(
            "{count} conversation was not read in full.",
            "{count} conversations were not read in full.",
            count=count,
        )
        say(joined([lead, _explained(backend, id)]))
    if count := store.requests("waiting"):
        say(
            tn(
                "{count} conversation has not been sent.",
                "{count} conversations have not been sent.",
                count=count,
            )
        )
    return not store.requests("waiting", "failed")


def _read_with_claude(store: Store, ledger: Ledger, claude: Anthropic, args: Namespace) -> bool:
    """An estimate first, and requests only under a spending limit."""
    ledger.plan()
    if waiting := store.requests("waiting"):
        so_far = t("Spent so far: ${usd}.", usd=number(ledger.spent(), 4))
        say(joined([estimate(waiting, claude.model, ledger.estimate()), so_far]))
    if args.max_cost is None:
        say(NOTHING_SENT())
        return True
    try:
        _send(ledger, store, args.max_cost)
    except ReadFailed as failure:
        say(joined([*explain(claude.title, failure), t("The same command resumes the run.")]))
    else:
        if count := store.requests("waiting"):
            unsent = tn("{count} request is unsent.", "{count} requests are unsent.", count=count)
            most = t("The next could cost ${usd} at most.", usd=number(ledger.next_ceiling(), 4))
            say(joined([unsent, most, _explained(claude, "limit")]))
    for id, count in store.failures().items():
        say(
            joined(
                [
                    tn("{count} request failed.", "{count} requests failed.", count=count),
                    _explained(claude, id),
                ]
            )
        )
    _write_cost_log(ledger, store)
    log = str(store.folder / COST_LOG)
    say(t("Claude has cost ${usd} on this run: see {file}.", usd=number(ledger.spent(), 4), file=log))
    return not store.requests("waiting", "sent", "failed")


def _explained(backend: Backend, failure: str) -> str:
    happened, advice = explain(backend.title, ReadFailed(failure))
    return joined([happened, t("Repeat the command to try again.") if failure in _PASSING else advice])


def _send(ledger: Ledger, store: Store, limit: float) -> None:
    """Return when all is answered, or when nothing more fits under the limit."""
    batches = Batches()
    _settle_unconfirmed(ledger, batches)
    while True:
        while reserved := ledger.reserve(limit):
            token, requests = reserved
            try:
                ledger.confirm(token, remote := batches.create(requests))
            except ReadFailed as failure:
                # Otherwise the batch may exist, so the next run looks for it before sending again.
                if not failure.sent:
                    ledger.release(token)
                raise
            say(
                tn(
                    "Sent {count} request as {batch}. Stopping now loses nothing.",
                    "Sent {count} requests as {batch}. Stopping now loses nothing.",
                    count=len(requests),
                    batch=remote,
                )
            )
        if not (tokens := ledger.uncollected()):
            return
        remote = batches.wait_for_any(tokens)
        ledger.collect(tokens[remote], batches.results(remote))
        _write_cost_log(ledger, store)
        left, usd = store.requests("waiting", "sent"), number(ledger.spent(), 4)
        say(
            tn(
                "{count} request to go, ${usd} spent.",
                "{count} requests to go, ${usd} spent.",
                count=left,
                usd=usd,
            )
        )


def _settle_unconfirmed(ledger: Ledger, batches: Batches) -> None:
    """Find each batch that an interrupted command may have created. Only its results prove which it is."""
    for token, sent_at, size in ledger.unconfirmed():
        for remote in batches.of_size(size, sent_at):
            if remote not in ledger.uncollected():
                say(t("Checking whether {batch} is the batch that was interrupted.", batch=remote))
                if batches.first_request(remote).startswith(token):
                    ledger.confirm(token, remote)
                    break
        else:
            ledger.release(token)


def _write_cost_log(ledger: Ledger, store: Store) -> None:
    write_text(store.folder / COST_LOG, "".join(f"{json.dumps(entry)}\n" for entry in ledger.cost_log()))
