"""Prints the table of docs/architecture.md."""

import gzip
import os
import platform
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from secondlook.site.build import site_files
from tests.browsers import serving

from . import command_line, page, redaction, scale
from .text import conversation, source_name

Row = tuple[str, str, str]
MILLION = 1_000_000
FULL_READ_WORDS = 50_000
# A short run is mostly start-up, so the difference between two needs more tries to settle.
SHORT_REPEATS = 10
# Parts that need no other measure.
ALONE: dict[str, Callable[[], Iterator[Row]]] = {
    "scale": partial(scale.rows, "rules"),
    "scale-full": partial(scale.rows, "full"),
    "redaction": redaction.rows,
}


def _cost_of(text: str, repeats: int, *, full: bool = False) -> command_line.Cost:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "chat.txt"
        path.write_text(text, encoding="utf-8")
        return command_line.analyze(path, repeats, *([] if full else ["--rules-only"]))


def _growth(
    start_up: command_line.Cost, smallest: command_line.Cost, million: command_line.Cost
) -> Iterator[Row]:
    text = conversation(10 * MILLION)
    largest = _cost_of(text, 1).above(start_up)
    first, second = million.seconds / smallest.seconds, largest.seconds / million.seconds
    steps = f"{first:.1f} times at 1M words, {second:.1f} at 10M"
    yield "Time for ten times the text", "13 times", steps
    yield (
        "Peak memory at 10M words, against the text",
        "15 times",
        f"{largest.peak_bytes / len(text.encode()):.1f} times",
    )


def _full_read() -> Iterator[Row]:
    text = conversation(FULL_READ_WORDS)
    start_up = _cost_of(conversation(1), 2, full=True)
    seconds = _cost_of(text, 1, full=True).above(start_up).seconds
    yield (
        "The full read, 50,000 words, against one word scan",
        "",
        _ratio(seconds, command_line.word_scan_seconds(text)),
    )
    short = conversation(FULL_READ_WORDS // 10)
    with serving(site_files()) as site, sync_playwright() as playwright:
        in_page = page.full_read(playwright, site.url, short)
    here = _cost_of(short, 2, full=True).above(start_up).seconds
    yield "The full read, 5,000 words, in the page against the command line", "", _ratio(in_page, here)


def _in_the_page(text: str, command_seconds: float, repeats: int) -> Iterator[Row]:
    files = site_files(encoder=False)
    with serving(files) as site, serving(page.plain_site()) as plain, sync_playwright() as playwright:
        seconds, task = page.long_read(playwright, site.url, text)
        yield (
            "A million words in the page, against the command line",
            "4 times",
            _ratio(seconds, command_seconds),
        )
        yield (
            "Longest main-thread task, from paste to results",
            "200 ms",
            f"{task:.0f} ms" if task else "under 50 ms",
        )
        size = page.bytes_before_help(playwright, site.url, files)
        yield "Bytes before one can read, paste and get crisis help", "60 KB", f"{size / 1000:.1f} KB"
        boot, first, again = page.starts(playwright, site.url, plain.url, conversation(1500), repeats)
        yield "First visit to first findings, against a plain Pyodide boot", "1.5 times", _ratio(first, boot)
        yield "Return visit to first findings, against the same", "0.8 times", _ratio(again, boot)
    whole = sum(len(gzip.compress(content, 6)) for content in files.values())
    yield "A first visit's download, with all that is kept for offline use", "", f"{whole / MILLION:.1f} MB"


def _ratio(seconds: float, reference: float) -> str:
    return f"{seconds / reference:.2f} times ({seconds:.2f} s against {reference:.2f} s)"


def _analyze(parts: list[str], repeats: int) -> Iterator[Row]:
    text = conversation(MILLION)
    start_up = _cost_of(conversation(1), SHORT_REPEATS)
    million = _cost_of(text, repeats).above(start_up)
    yield (
        "`--rules-only`, a million words, against one word scan",
        "20 times",
        _ratio(million.seconds, command_line.word_scan_seconds(text)),
    )
    yield (
        "Peak memory at 1M words, against the text",
        "15 times",
        f"{million.peak_bytes / len(text.encode()):.1f} times",
    )
    if "growth" in parts:
        yield from _growth(
            start_up, _cost_of(conversation(MILLION // 10), SHORT_REPEATS).above(start_up), million
        )
    if "full" in parts:
        yield from _full_read()
    if "page" in parts:
        yield from _in_the_page(text, million.seconds, repeats)


def _rows(parts: list[str], repeats: int) -> Iterator[Row]:
    if not parts or not set(parts) <= ALONE.keys():
        yield from _analyze(parts, repeats)
    for part in parts:
        if part in ALONE:
            yield from ALONE[part]()


def main() -> None:
    parser = ArgumentParser(prog="scripts/benchmark", description=__doc__)
    usual = ["growth", "full", "page"]
    parser.add_argument("--parts", nargs="*", choices=[*usual, *ALONE], default=[*usual, "scale"])
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    print(
        f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}; {source_name()}\n"
    )
    print("| Measure | Target, at most | Measured |\n| --- | --- | --- |")
    for row in _rows(args.parts, args.repeats):
        print(f"| {' | '.join(row)} |", flush=True)


# Dask's workers import this module again.
if __name__ == "__main__":
    main()
