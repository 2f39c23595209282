"""Spreads work over this machine's cores or a Dask cluster, with only a little of it in flight."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from threading import Thread
from typing import Protocol

from ...wording import deferred
from .parsing import Note, Parsed, Unparsed
from .task import Failed, Job, Result, work

Results = list[Result]
_DIED = deferred("Its worker died, perhaps for lack of memory.")


class Workers(Protocol):
    # What a future raises when its worker died under it.
    death: type[Exception]
    share_our_disk: bool

    def count(self) -> int: ...
    def executor(self) -> Executor: ...
    def recover(self) -> None: ...
    def close(self) -> None: ...


class LocalWorkers:
    death: type[Exception] = BrokenProcessPool
    share_our_disk = True

    def __init__(self, count: int | None) -> None:
        allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self._count = count or allowed or 1
        self._pool: ProcessPoolExecutor | None = None

    def count(self) -> int:
        return self._count

    def executor(self) -> Executor:
        # Spawned, not forked: a worker must not inherit the open run.
        self._pool = self._pool or ProcessPoolExecutor(
            self._count, multiprocessing.get_context("spawn"), _follow_parent
        )
        return self._pool

    def recover(self) -> None:
        self.close()

    def close(self) -> None:
        if self._pool:
            for worker in multiprocessing.active_children():
                worker.terminate()
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


def _follow_parent() -> None:
    """Leave Ctrl+C to the parent, and end when it ends, even by kill -9."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()


def spread(workers: Workers, packed: bytes, tasks: Iterable[list[Job]]) -> Iterator[Results]:
    """Yield each task's results, in any order. A parsed file's chunks go before any further file."""
    waiting = iter(tasks)
    chunks: deque[Job] = deque()
    flying: dict[Future[Results], list[Job]] = {}
    while True:
        room = 2 * workers.count()
        while len(flying) < room and (jobs := [chunks.popleft()] if chunks else next(waiting, None)):
            flying[_submit(workers, packed, jobs)] = jobs
        if not flying:
            return
        for results in _landed(workers, packed, flying):
            chunks.extend(chunk for each in results if isinstance(each, Parsed) for chunk in each.chunks)
            yield results


def _landed(workers: Workers, packed: bytes, flying: dict[Future[Results], list[Job]]) -> Iterator[Results]:
    ended, _ = wait(flying, return_when=FIRST_COMPLETED)
    if any(isinstance(future.exception(), workers.death) for future in ended):
        ended, _ = wait(flying)
    suspects: list[Job] = []
    for future in ended:
        jobs = flying.pop(future)
        if isinstance(future.exception(), workers.death):
            suspects += jobs
        else:
            yield future.result()
    if suspects:
        workers.recover()
        yield from (results for job in suspects for results in _alone(workers, packed, job))


def _submit(workers: Workers, packed: bytes, jobs: list[Job], only_parse: bool = False) -> Future[Results]:
    try:
        return workers.executor().submit(work, packed, jobs, only_parse)
    except workers.death as death:
        failed: Future[Results] = Future()
        failed.set_exception(death)
        return failed


def _alone(workers: Workers, packed: bytes, job: Job) -> Iterator[Results]:
    """After a worker's death, each file and conversation runs by itself, so only a guilty one is blamed."""
    steps: list[tuple[Job, Result]]
    if isinstance(job, Unparsed):
        steps = [(job, Parsed(job.file, [Note("failed", _DIED(), True)], None, []))]
    else:
        steps = [
            (job._replace(wanted={at: left_out}), Failed(job.file, at, _DIED()))
            for at, left_out in job.wanted.items()
        ]
    for step, blame in steps:
        try:
            yield _submit(workers, packed, [step], only_parse=True).result()
        except workers.death:
            workers.recover()
            yield [blame]
