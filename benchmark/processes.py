"""The browser that this process has started, seen from outside. It needs Linux."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

import psutil

_SLICE_SECONDS = 0.01


def _renderers() -> list[psutil.Process]:
    found = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            found += [process] if "--type=renderer" in " ".join(process.cmdline()) else []
    return found


def peak_of_the_tab() -> int:
    """The most bytes that the largest renderer, workers included, has held at once."""
    statuses = (Path(f"/proc/{process.pid}/status").read_text() for process in _renderers())
    return (
        max(int(kilobytes) for status in statuses for kilobytes in re.findall(r"VmHWM:\s*(\d+)", status))
        * 1024
    )


@contextmanager
def slowed(times: int) -> Iterator[None]:
    """Chromium's own throttle leaves workers alone, so this lets its renderers run one slice in so many."""
    ended = Event()

    def throttle() -> None:
        renderers = _renderers()
        while not ended.is_set():
            for process in renderers:
                with suppress(psutil.Error):
                    process.suspend()
            resume_at = time.perf_counter() + (times - 1) * _SLICE_SECONDS
            stopped, renderers = renderers, _renderers()
            time.sleep(max(0, resume_at - time.perf_counter()))
            for process in stopped:
                with suppress(psutil.Error):
                    process.resume()
            time.sleep(_SLICE_SECONDS)

    thread = Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()
