"""Tells where a table's rows begin when its quotation marks cannot be trusted."""

from itertools import pairwise

from ..roles import plain_role, role_of


class RowStarts:
    """`speaker` is the place of that column, counted from the end if it follows the text."""

    def __init__(self, delimiter: str, spaced: bool, width: int, speaker: int | None) -> None:
        self.delimiter, self.spaced = delimiter, spaced
        self._width, self._speaker = width, speaker
        self._known: set[str] = set()

    def learn(self, cells: list[str]) -> None:
        if self._speaker is not None and len(cells) >= self._width:
            self._known.add(cells[self._speaker].strip())

    def opens_row(self, line: str) -> bool:
        """Whether it has enough cells, and a speaker's name where that belongs."""
        if not (cells := self._cells(line)):
            return False
        if self._speaker is None:
            return not cells[1].startswith(" ")
        name = self._name(line)
        is_name = name in self._known or (name.istitle() and name.count(" ") < 2)
        return bool(role_of(name)) or (name != "" and is_name and not self._is_prose(cells))

    def has_swallowed(self, lines: list[str]) -> bool:
        """Whether the lines of one well-formed row hold others. A message's own lines have commas too."""
        if self._speaker is None:
            rows = [self._cells(line) for line in lines if line.strip()]
            return len(rows) > 1 and all(
                len(cells) == self._width and not self._is_prose(cells) and not cells[1][:3].isdigit()
                for cells in rows[1:]
            )
        # One of them holds its own speaker.
        return sum(map(self._is_surely_row, lines)) > 1

    def take_turns(self, lines: list[str]) -> bool:
        """Whether they are whole rows, by one speaker and then the other."""
        names = [self._name(line) for line in lines if line.strip()]
        return all(names) and all(before != after for before, after in pairwise(names))

    def _is_surely_row(self, line: str) -> bool:
        name = self._name(line)
        if not name or self._is_prose(self._cells(line)):
            return False
        # The second speaker may not have had a row yet.
        is_new = len(self._known) < 2 and (
            plain_role(name) if any(map(role_of, self._known)) else self.opens_row(line)
        )
        return name in self._known or bool(is_new)

    def _cells(self, line: str) -> list[str]:
        cells = line.split(self.delimiter)
        return cells if len(cells) >= self._width else []

    def _name(self, line: str) -> str:
        cells = self._cells(line)
        return cells[self._speaker].strip('" \r\n') if cells and self._speaker is not None else ""

    def _is_prose(self, cells: list[str]) -> bool:
        place = self._speaker if self._speaker and self._speaker < 0 else 1
        return cells[place].startswith(" ") and not self.spaced
