"""The rows of a CSV file. A quotation mark that was never closed does not swallow the rows below it."""

import csv
from collections import deque
from collections.abc import Callable, Iterator

from ...wording import t
from .. import limits
from ..decoding import text_chunks
from ..file import File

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
    """`opens_row` tells whether a line begins as the table's rows do."""

    def __init__(
        self, lines: Iterator[str], delimiter: str, spaced: bool, opens_row: Callable[[str], bool], file: File
    ) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), _LONGEST))
        self._lines, self._opens_row, self._file = lines, opens_row, file
        self._delimiter, self._spaced = delimiter, spaced
        # The lines of the row being read, and those to be read again.
        self._taken: list[str] = []
        self._again: deque[str] = deque()
        self._ended = False

    def __iter__(self) -> Iterator[list[str]]:
        while True:
            self._taken.clear()
            self._ended = False
            try:
                for cells in csv.reader(
                    self._feed(), delimiter=self._delimiter, skipinitialspace=self._spaced, strict=True
                ):
                    yield cells
                    self._taken.clear()
                return
            except csv.Error:
                yield self._as_typed()

    def _feed(self) -> Iterator[str]:
        while line := self._again.popleft() if self._again else next(self._lines, ""):
            self._taken.append(line)
            yield line
        self._ended = True

    def _as_typed(self) -> list[str]:
        """A row whose quotation marks do not pair up. It ends where the next row begins."""
        taken = self._taken
        end = next((at for at in range(1, len(taken)) if self._opens_row(taken[at])), len(taken))
        self._file.note("cut-off", self._ended and end == len(taken))
        self._again.extendleft(reversed(taken[end:]))
        while not self._ended and end == len(taken) and (line := next(self._feed(), "")):
            if self._opens_row(line) or len(taken) > 200:
                self._again.appendleft(taken.pop())
                break
            end += 1
        text = "".join(taken[:end]).rstrip("\n")
        try:
            return next(csv.reader([text], delimiter=self._delimiter, skipinitialspace=self._spaced), [])
        except csv.Error:
            # A line break outside any quotation marks.
            return text.split(self._delimiter)
