"""Claude, through the Message Batches API. Every method raises ReadFailed."""

import time
from collections.abc import Collection, Generator, Iterator
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from itertools import takewhile
from typing import Any, cast

from .anthropic import as_failure, client_options
from .base import ReadFailed

_LONGEST_PAUSE_SECONDS = 60
# How far this machine's clock may be from Anthropic's.
_CLOCK_ERROR = timedelta(days=1)
_UPLOAD_SECONDS = 600


class Batches:
    def __init__(self) -> None:
        options = client_options()
        import anthropic

        client = anthropic.Anthropic(
            **options, http_client=anthropic.DefaultHttpxClient(follow_redirects=False)
        )
        # Creating twice would be paid twice. Looking twice is harmless.
        self._creating = client.with_options(timeout=_UPLOAD_SECONDS).messages.batches
        self._batches = client.with_options(max_retries=4).messages.batches

    def create(self, requests: list[dict[str, Any]]) -> str:
        """The batch's id. After a failure whose `sent` is True, the batch may exist all the same."""
        with _failures():
            return self._creating.create(requests=cast(Any, requests)).id

    def wait_for_any(self, ids: Collection[str]) -> str:
        pause = 0.25
        with _failures():
            while True:
                for id in ids:
                    if self._batches.retrieve(id).processing_status == "ended":
                        return id
                time.sleep(pause)
                pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)

    def results(self, id: str) -> Generator[dict[str, Any], None, None]:
        with _failures():
            if self._batches.retrieve(id).archived_at:
                return
            lines = self._batches.results(id)
        try:
            yield from (cast(dict[str, Any], line.to_dict(warnings=False)) for line in lines)
        except Exception:
            # The SDK passes on its HTTP library's errors from a stream as they are.
            raise ReadFailed("offline") from None
        finally:
            lines.close()

    def of_size(self, size: int, since: datetime) -> list[str]:
        with _failures():
            recent = takewhile(lambda batch: batch.created_at > since - _CLOCK_ERROR, self._batches.list())
            return [
                each.id
                for each in recent
                if sum(dict(each.request_counts).values()) == size and not each.archived_at
            ]

    def first_request(self, id: str) -> str:
        """The `custom_id` of one of its requests, which shows only once the batch has ended."""
        with closing(self.results(self.wait_for_any([id]))) as results:
            return str(next(results, {}).get("custom_id", ""))


@contextmanager
def _failures() -> Iterator[None]:
    import anthropic

    try:
        yield
    except anthropic.AnthropicError as error:
        failure = as_failure(error)
        turned_down = isinstance(error, anthropic.APIStatusError) and error.status_code < 500
        # Here a 404 is about the batch. A wrong model shows in the results.
        id = "no-batch" if failure.id == "bad-model" else failure.id
        raise ReadFailed(id, failure.retry_after, sent=failure.sent and not turned_down) from None
