"""Reads JSON one record at a time, so that a whole export is never held in memory.

A record is an item of an outer list, or an outer object. Several outer values may follow one another, as in
JSON Lines. A damaged record is passed over and reading goes on at the next.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from .. import limits

# Lists of records inside an outer object, as in Grok's export.
_WRAPPERS = ("conversations", "chats", "data", "items")
_LOOKAHEAD = 1 << 18
_MOST_FAULTS = 20_000
_SPACE = re.compile(r"[\s\ufeff]*")
_COMMAS = re.compile(r"[\s,]*")
_NEXT_LINE = re.compile(r"(?<=\n)[\[{]")
_FIRST_TWO_KEYS = re.compile(r'\{\s*("\w+")\s*:\s*(?:("[^"]*+"|[\w.+-]+)\s*,\s*("\w+"))?')
# Lenient about line breaks typed into strings, which in JSON Lines mean that a line was cut off.
_LENIENT, _STRICT = json.JSONDecoder(strict=False), json.JSONDecoder()


class Record(NamedTuple):
    value: Any
    # Which outer list it stood in, counted from 1, or 0 for an outer object.
    group: int


class _FaultError(Exception):
    """The text at this point is not JSON."""


class JsonStream:
    def __init__(self, chunks: Iterator[str], name: str) -> None:
        self._chunks = chunks
        self._name = name
        self._text = ""
        self._at = 0
        self._ended = False
        self._group = 0
        self._last_length = 0
        # Records that were passed over, and whether reading stopped before the end.
        self.faults = 0
        self.cut_off = False

    def records(self, *, only_first: bool = False) -> Iterator[Record]:
        while opener := self._peek():
            try:
                if opener not in "[{":
                    if not self.skip_to(_NEXT_LINE):
                        return
                    self.faults += 1
                    continue
                yield from self._outer_value(opener)
            except _FaultError:
                self.cut_off = True
                return
            if only_first:
                return

    def skip_to(self, pattern: re.Pattern[str]) -> bool:
        """Move to where the pattern next matches, leaving the present place behind."""
        start = self._at + 1
        while not (found := pattern.search(self._text, start)):
            if self._ended:
                return False
            self._at = max(self._at, len(self._text) - 1000)
            self._read(2000)
            start = 1
        self._at = found.start()
        return True

    def _outer_value(self, opener: str) -> Iterator[Record]:
        self._read(_LOOKAHEAD)
        line_end = self._text.find("\n", self._at, self._at + _LOOKAHEAD)
        if line_end < 0 and self._ended:
            line_end = min(len(self._text), self._at + _LOOKAHEAD)
        line = self._text[self._at : line_end].rstrip() if line_end > 0 else ""
        # A short line is decoded in one go, and cannot swallow the next if it is damaged.
        try:
            value, length = _STRICT.raw_decode(line)
        except (ValueError, RecursionError):
            if len(line) > 2 and line[-1] != "[" and self._is_whole_line_at(line_end + 1):
                self._count_fault()
                self._at = line_end
            elif opener == "[":
                yield from self._list()
            else:
                yield from self._object()
            return
        self._at += length
        self._group += 1
        if opener == "[":
            yield from (Record(item, self._group) for item in value)
        else:
            yield Record(value, 0)

    def _is_whole_line_at(self, start: int) -> bool:
        """Whether JSON Lines go on from here, as opposed to the items of one list."""
        lines = self._text[start : start + 20_000].lstrip("\n").split("\n", 3)[:2]
        if lines[0][:1] not in ("[", "{") or lines[0].rstrip().endswith((",", "[", "{")):
            return False
        return lines[1:] != ["]"] and not (lines[0][0] == "{" and lines[0].rstrip().endswith("}]"))

    def _list(self) -> Iterator[Record]:
        self._group += 1
        self._at += 1
        self._peek()
        next_item = self._item_pattern()
        while (mark := self._peek()) != "]":
            if mark == ",":
                self._pass_commas()
                continue
            try:
                value = self._value()
                # Damage can end an item early and leave the rest of it behind.
                if self._peek() not in ",]{[":
                    self._at -= 1
                    raise _FaultError
            except _FaultError:
                if not (next_item and self.skip_to(next_item)):
                    raise
                self._count_fault()
            else:
                yield Record(value, self._group)
        self._at += 1

    def _item_pattern(self) -> re.Pattern[str] | None:
        """Items of one list open with the same keys, which is how the next is found after damage."""
        self._read(_LOOKAHEAD)
        keys = _FIRST_TWO_KEYS.match(self._text, self._at)
        if not keys:
            return None
        second = rf'\s*(?:"(?:[^"\\]|\\.){{0,500}}+"|[\w.+-]++)\s*,\s*{keys[3]}' if keys[3] else ""
        return re.compile(rf"\{{\s*+{keys[1]}\s*:{second}")

    def _object(self) -> Iterator[Record]:
        self._at += 1
        fields = {}
        size = 0
        while (mark := self._peek()) != "}":
            if mark == ",":
                self._pass_commas()
                continue
            key = self._value()
            if not isinstance(key, str) or self._peek() != ":":
                raise _FaultError
            self._at += 1
            if self._peek() == "[" and key in _WRAPPERS and self._holds_objects():
                yield from self._list()
                continue
            fields[key] = self._value()
            size += self._last_length + 100
            if size > limits.PIECE_BYTES:
                raise limits.piece_too_large(self._name)
        self._at += 1
        yield Record(fields, 0)

    def _holds_objects(self) -> bool:
        self._read(1000)
        return self._text[self._at + 1 : self._at + 1000].lstrip().startswith("{")

    def _value(self) -> Any:
        self._read(_LOOKAHEAD)
        while True:
            try:
                value, end = _LENIENT.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                ran_out = error.pos > len(self._text) - 16 or error.msg.startswith("Unterminated")
                if self._ended or not ran_out:
                    raise _FaultError from None
            except (ValueError, RecursionError):
                raise _FaultError from None
            else:
                self._last_length, self._at = end - self._at, end
                return value
            self._read_more_of_one_value()

    def _read_more_of_one_value(self) -> None:
        held = len(self._text) - self._at
        if held >= limits.PIECE_BYTES:
            raise limits.piece_too_large(self._name)
        # Growing by a factor keeps the repeated attempts linear.
        self._read(min(limits.PIECE_BYTES, 3 * held + 1))
        parts = self._text.count("{") + self._text.count("[") + self._text.count(",") // 8
        if parts > limits.PIECE_PARTS:
            raise limits.piece_too_large(self._name)

    def _pass_commas(self) -> None:
        commas = _COMMAS.match(self._text, self._at)
        assert commas
        self._at = commas.end()

    def _count_fault(self) -> None:
        self.faults += 1
        if self.faults > _MOST_FAULTS:
            raise _FaultError

    def _peek(self) -> str:
        """The next character that is not a space, or nothing at the end."""
        while True:
            space = _SPACE.match(self._text, self._at)
            assert space
            self._at = space.end()
            if self._at < len(self._text) or self._ended:
                return self._text[self._at : self._at + 1]
            self._read(1)

    def _read(self, wanted: int) -> None:
        """Have this many characters ahead, if the file has them."""
        held = len(self._text) - self._at
        if held >= wanted or self._ended:
            return
        pieces = [self._text[self._at :]]
        self._text, self._at = "", 0
        while held < wanted and not self._ended:
            chunk = next(self._chunks, None)
            self._ended = chunk is None
            pieces.append(chunk or "")
            held += len(pieces[-1])
        self._text = "".join(pieces)
