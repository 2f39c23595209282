"""`batch` over many files, on one worker and on two: local processes, and a real local Dask cluster."""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import distributed
import psutil

from .text import conversation

FILES = 200
# For each way of reading, about as long a run, so that start-up is a small part of it.
WORDS_PER_FILE = {"rules": 40_000, "full": 1_000}
# A go-between reports the CPU time of the submitting process apart from that of its workers.
_BATCH = """
import os, sys
from secondlook.cli import main
status = main(sys.argv[1:])
times = os.times()
print(times.user + times.system, times.children_user + times.children_system)
sys.exit(status)
"""


class Cost(NamedTuple):
    seconds: float
    submitter_cpu: float
    other_cpu: float


def _write_corpus(folder: Path, words: int) -> None:
    messages = conversation(FILES * words).split("You said:")[1:]
    for number in range(FILES):
        text = "".join(f"You said:{message}" for message in messages[number::FILES])
        (folder / f"{number}.txt").write_text(text, encoding="utf-8")


def _batch(corpus: Path, *flags: str) -> Cost:
    with TemporaryDirectory() as out:
        command = [sys.executable, "-c", _BATCH, "batch", str(corpus), "--out", out, *flags]
        start = time.perf_counter()
        printed = subprocess.run(command, capture_output=True, check=True).stdout
        return Cost(time.perf_counter() - start, *map(float, printed.split()[-2:]))


def _local(corpus: Path, workers: int, flags: list[str]) -> Cost:
    return _batch(corpus, "--jobs", str(workers), *flags)


def _dask(corpus: Path, workers: int, flags: list[str]) -> Cost:
    def cluster_cpu() -> float:
        """The scheduler runs in this process."""
        family = [psutil.Process(), *psutil.Process().children(recursive=True)]
        return float(sum(sum(process.cpu_times()[:2]) for process in family))

    start: Any = distributed.LocalCluster
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with start(
        n_workers=workers, threads_per_worker=1, scheduler_kwargs={"dashboard": False}, **loopback
    ) as cluster:
        before = cluster_cpu()
        cost = _batch(corpus, "--scheduler", cluster.scheduler_address, *flags)
        return cost._replace(other_cpu=cluster_cpu() - before)


def rows(read: str) -> Iterator[tuple[str, str, str]]:
    flags, words = ["--rules-only"] if read == "rules" else [], WORDS_PER_FILE[read]
    with TemporaryDirectory() as folder:
        _write_corpus(Path(folder), words)
        for where, run in (("Dask", _dask), ("local", _local)):
            one, two = (run(Path(folder), workers, flags) for workers in (1, 2))
            what = f"`{' '.join(['batch', *flags])}`, {FILES} files of {words:,} words, {where}"
            seconds = f"({two.seconds:.1f} s against {one.seconds:.1f} s)"
            yield (
                f"{what}: two workers against one",
                "0.6 times",
                f"{two.seconds / one.seconds:.2f} times {seconds}",
            )
            share = two.submitter_cpu / (two.submitter_cpu + two.other_cpu)
            yield f"{what}: the submitter's share of the CPU", "10%", f"{share:.1%}"
