"""Sends a ledger's requests through the Message Batches API, and waits for them."""

import time
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing
from datetime import datetime, timedelta
from itertools import takewhile
from typing import Any, cast

import anthropic

from ...signals.wording import counted
from ..printing import say
from .claude_ledger import Ledger

_LONGEST_PAUSE_SECONDS = 60
# How far this machine's clock may be from Anthropic's.
_CLOCK_ERROR = timedelta(days=1)
_UPLOAD_SECONDS = 600


class Sender:
    def __init__(self, ledger: Ledger, options: Mapping[str, Any], on_collected: Callable[[], None]) -> None:
        self._ledger, self._on_collected = ledger, on_collected
        client = anthropic.Anthropic(**options)
        # Creating twice would be paid twice. Looking twice is harmless.
        self._creating = client.with_options(timeout=_UPLOAD_SECONDS).messages.batches
        self._batches = client.with_options(max_retries=4).messages.batches

    def run(self, limit: float) -> None:
        """Return when all is answered, or when nothing more fits under the limit."""
        for token, sent_at, size in self._ledger.unconfirmed():
            if remote := self._find(token, sent_at, size):
                self._ledger.confirm(token, remote)
            else:
                self._ledger.release(token)
        pauses = _pauses()
        while True:
            while reserved := self._ledger.reserve(limit):
                self._create(*reserved)
            if not (uncollected := self._ledger.uncollected()):
                return
            collected = [self._collect(token, remote) for token, remote in uncollected]
            if any(collected):
                pauses = _pauses()
            else:
                time.sleep(next(pauses))

    def _create(self, token: str, requests: list[dict[str, Any]]) -> None:
        try:
            batch = self._creating.create(requests=cast(Any, requests))
        except anthropic.APIStatusError as error:
            # After any other error the batch may exist, so the next run looks for it before sending again.
            if error.status_code < 500:
                self._ledger.release(token)
            raise
        self._ledger.confirm(token, batch.id)
        say(f"Sent {counted(len(requests), 'request')} as {batch.id}. Stopping now loses nothing.")

    def _collect(self, token: str, remote: str) -> bool:
        batch = self._batches.retrieve(remote)
        if batch.processing_status != "ended":
            return False
        self._ledger.collect(token, iter(()) if batch.archived_at else self._results(remote))
        self._on_collected()
        return True

    def _results(self, remote: str) -> Generator[dict[str, Any], None, None]:
        results = self._batches.results(remote)
        try:
            yield from (cast(dict[str, Any], line.to_dict(warnings=False)) for line in results)
        except Exception as error:
            # The SDK passes on its HTTP library's errors from a stream as they are.
            raise anthropic.AnthropicError("The results broke off.") from error
        finally:
            results.close()

    def _find(self, token: str, sent_at: datetime, size: int) -> str | None:
        """The batch that an interrupted command may have created. Only its results can prove which it is."""
        known = {remote for _, remote in self._ledger.uncollected()}
        for batch in takewhile(lambda batch: batch.created_at > sent_at - _CLOCK_ERROR, self._batches.list()):
            counts = batch.request_counts
            held = counts.processing + counts.succeeded + counts.errored + counts.canceled + counts.expired
            if held != size or batch.id in known or batch.archived_at:
                continue
            say(f"Checking whether {batch.id} is the batch that was interrupted.")
            pauses = _pauses()
            while self._batches.retrieve(batch.id).processing_status != "ended":
                time.sleep(next(pauses))
            with closing(self._results(batch.id)) as results:
                if next(results, {}).get("custom_id", "").startswith(token):
                    return batch.id
        return None


def _pauses() -> Iterator[float]:
    pause = 0.25
    while True:
        yield pause
        pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)
