"""A Dask cluster as the workers. They are sent the files, so they need no shared disk."""

import logging
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from typing import Any

import distributed
from distributed.comm.core import CommClosedError

from ...models import InputError
from ...wording import t
from ..printing import say

_CONNECT_SECONDS = 10


class DaskWorkers:
    death: type[Exception] = distributed.KilledWorker
    share_our_disk = False

    def __init__(self, client: Any) -> None:
        self._client = client
        self._executor: Executor = client.get_executor(pure=False)

    def count(self) -> int:
        if self._client.status != "running":
            raise CancelledError
        return max(1, sum(self._client.nthreads().values()))

    def executor(self) -> Executor:
        return self._executor

    def recover(self) -> None:
        """The scheduler moves work off a dead worker by itself."""

    def close(self) -> None:
        self._client.close()


@contextmanager
def connected(address: str) -> Iterator[DaskWorkers]:
    # Its tracebacks would bury our own message about a lost scheduler.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    # Each file is sent once, so its advice to scatter them would gain nothing.
    warnings.filterwarnings("ignore", "Sending large graph")
    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(
            t("No Dask scheduler answered at {address}.", address=address), "no-scheduler"
        ) from None
    workers = DaskWorkers(client)
    try:
        if not client.nthreads():
            say(t("The cluster has no workers yet. Waiting for one."))
        yield workers
    except (CancelledError, CommClosedError, distributed.client.ClosedClientError):
        raise InputError(
            t("The Dask scheduler went away. Repeat the command to resume."), "no-scheduler"
        ) from None
    finally:
        workers.close()
