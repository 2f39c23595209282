"""The rows of a CSV file. A stray quotation mark does not swallow the rows below it."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator

from ...wording import t
from .. import limits
from ..decoding import text_chunks
from ..file import File
from .row_starts import RowStarts

_LONGEST = limits.PIECE_BYTES // 10


def lines_of(file: File) -> Iterator[str]:
    rest = ""
    for chunk in text_chunks(file):
        *lines, rest = (rest + chunk).split("\n")
        if len(rest) > _LONGEST:
            raise file.damaged(t("One of its rows is far too long for a message."))
        yield from (line + "\n" for line in lines)
    yield rest + "\n"


class Rows:
    def __init__(self, lines: Iterator[str], starts: RowStarts, file: File) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), _LONGEST))
        self._lines, self._starts, self._file = lines, starts, file
        # The lines of the row being read, and those to be read again.
        self._taken: list[str] = []
        self._again: deque[str] = deque()
        self._ended = False
        self._count = 0

    def __iter__(self) -> Iterator[list[str]]:
        while True:
            self._taken.clear()
            self._ended = False
            try:
                for cells in self._reader(self._feed(), strict=True):
                    yield from self._checked(cells)
                    self._taken.clear()
                return
            except csv.Error:
                yield from self._as_typed()

    def _reader(self, lines: Iterable[str], *, strict: bool = False) -> Iterator[list[str]]:
        starts = self._starts
        return csv.reader(lines, delimiter=starts.delimiter, skipinitialspace=starts.spaced, strict=strict)

    def _checked(self, cells: list[str]) -> list[list[str]]:
        """Two stray marks pair up, and make one cell of the rows between them."""
        self._count += 1
        self._starts.learn(cells)
        if len(self._taken) == 1 or not self._starts.has_swallowed(self._taken):
            return [cells]
        # A message may also quote some rows, so either reading is a guess.
        self._file.note_place("speakers-unsure", self._count)
        return (
            [self._alone(line) for line in self._taken] if self._starts.take_turns(self._taken) else [cells]
        )

    def _feed(self) -> Iterator[str]:
        while line := self._again.popleft() if self._again else next(self._lines, ""):
            self._taken.append(line)
            yield line
        self._ended = True

    def _as_typed(self) -> list[list[str]]:
        """A row whose quotation marks do not pair up, and those that it ran into."""
        taken, opens_row = self._taken, self._starts.opens_row
        if starts := [at for at in range(1, len(taken)) if opens_row(taken[at])]:
            # Only the last is read again, or a file full of such rows would be read once for each.
            self._again.extendleft(reversed(taken[starts[-1] :]))
            return list(map(self._alone, ["".join(taken[: starts[0]]), *taken[starts[0] : starts[-1]]]))
        self._file.note("cut-off", self._ended)
        while not self._ended and (line := next(self._feed(), "")):
            if opens_row(line) or len(taken) > 200:
                self._again.appendleft(taken.pop())
                break
        return [self._alone("".join(taken))]

    def _alone(self, text: str) -> list[str]:
        text = text.rstrip("\n")
        try:
            return next(self._reader([text]), [])
        except csv.Error:
            # A line break outside any quotation marks.
            return text.split(self._starts.delimiter)
