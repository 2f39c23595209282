"""The command line's time and memory, start-up aside."""

import os
import re
import subprocess
import sys
import timeit
from pathlib import Path
from typing import NamedTuple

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


def analyze(path: Path, repeats: int, *flags: str) -> Cost:
    command = [sys.executable, "-m", "secondlook", "analyze", os.fspath(path), "--format", "json", *flags]
    runs = [
        subprocess.check_output([sys.executable, "-c", _MEASURE, *command]).split() for _ in range(repeats)
    ]
    return min(Cost(float(seconds), int(peak) * _BYTES_PER_UNIT) for seconds, peak in runs)


def word_scan_seconds(text: str) -> float:
    return min(timeit.repeat(lambda: re.findall(r"\w+", text.lower()), number=1, repeat=5))
