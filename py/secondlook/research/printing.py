"""Figures and tables as plain text."""

import json
import sys
from collections.abc import Iterable, Sequence
from textwrap import wrap
from typing import NamedTuple

from ..wording import deferred, t
from .bootstrap import Interval

SYNTHETIC = deferred("Synthetic rows: these figures check your set-up and are not accuracy.")
NOTHING = deferred("Nothing to show.")
_NOTE_WIDTH = 100


def printable(text: str) -> str:
    """One line that cannot move a terminal's cursor."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def say(line: str) -> None:
    print(printable(line), file=sys.stderr, flush=True)


def show(lines: Iterable[str]) -> None:
    encoding = sys.stdout.encoding
    print("\n".join(lines).strip("\n").encode(encoding, "backslashreplace").decode(encoding))


def paragraph(text: str) -> list[str]:
    return ["", *wrap(printable(text), _NOTE_WIDTH, break_on_hyphens=False, break_long_words=False)]


def show_json(value: object) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


def figure(value: float | None, interval: Interval | None = None, style: str = ".2f") -> str:
    if value is None:
        return "-"
    shown = format(value, style)
    if not interval:
        return shown
    return t(
        "{value} ({low} to {high})",
        value=shown,
        low=format(interval[0], style),
        high=format(interval[1], style),
    )


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    note: str = ""

    def cells(self) -> list[list[str]]:
        rows = (self.header, *self.rows)
        return [[printable("-" if cell is None else str(cell)) for cell in row] for row in rows]

    def lines(self) -> list[str]:
        if not self.rows:
            return ["", self.title, "  " + NOTHING()]
        cells = self.cells()
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        rows = ["  ".join(map(str.ljust, row, widths)) for row in cells]
        return ["", self.title, *(f"  {line}".rstrip() for line in (*rows, *wrap(self.note, _NOTE_WIDTH)))]


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    return Table(title, header, list(rows)).lines()
