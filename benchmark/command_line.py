"""The command line's time and memory, start-up aside."""

import os
import re
import subprocess
import sys
import timeit
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from .table import MILLION, Row, ratio
from .text import SPIRALS, conversation

# A child's peak memory starts from its parent's, so a small go-between starts the command.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
_BYTES_PER_UNIT = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    seconds: float
    peak_bytes: int

    def above(self, other: "Cost") -> "Cost":
        return Cost(self.seconds - other.seconds, self.peak_bytes - other.peak_bytes)


@cache
def _analyze(words: int, repeats: int, full: bool, source: Path) -> Cost:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "chat.txt"
        path.write_text(conversation(words, source), encoding="utf-8")
        command = [sys.executable, "-m", "secondlook", "analyze", os.fspath(path), "--format", "json"]
        command += [] if full else ["--rules-only"]
        runs = [
            subprocess.check_output([sys.executable, "-c", _MEASURE, *command]).split()
            for _ in range(repeats)
        ]
    return min(Cost(float(seconds), int(peak) * _BYTES_PER_UNIT) for seconds, peak in runs)


def cost_of(words: int, repeats: int = 3, *, full: bool = False, source: Path = SPIRALS) -> Cost:
    """The best of some runs, less that of a two-message read."""
    return _analyze(words, repeats, full, source).above(_analyze(1, 5, full, SPIRALS))


def word_scan_seconds(text: str) -> float:
    return min(timeit.repeat(lambda: re.findall(r"\w+", text.lower()), number=1, repeat=5))


def quick_read() -> Iterator[Row]:
    text, (seconds, peak) = conversation(MILLION), cost_of(MILLION)
    measured = ratio(seconds, word_scan_seconds(text))
    yield "`--rules-only`, a million words, against one word scan", "7 times", measured
    yield "Its peak memory, against the text", "15 times", f"{peak / len(text.encode()):.1f} times"


def growth() -> Iterator[Row]:
    small, million, large = cost_of(MILLION // 10, 5), cost_of(MILLION), cost_of(10 * MILLION, 1)
    first, second = million.seconds / small.seconds, large.seconds / million.seconds
    yield "Time for ten times the text", "11 times", f"{first:.1f} times at 1M words, {second:.1f} at 10M"
