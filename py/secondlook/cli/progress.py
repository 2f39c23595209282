"""A progress bar on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SECONDS_BETWEEN_LINES = 5


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Yield a function that takes the fraction done."""
    if not sys.stderr.isatty():
        yield lambda fraction: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=1)
        yield lambda fraction: bar.update(task, completed=fraction)


@contextmanager
def progress_in_a_job(label: str) -> Iterator[Callable[[float], None]]:
    """A bar at a terminal, and otherwise a line now and then for the job's log."""
    last = time.monotonic()

    def line(fraction: float) -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            print(f"{label}: {fraction:.0%}", file=sys.stderr, flush=True)

    with progress_bar(label) as bar:
        yield bar if sys.stderr.isatty() else line
