"""The stored weights of one speaker's model.

The file is zlib around: a line of JSON, one feature a line, a zero byte, then each column's weights as one
byte per feature. In memory a feature's weights for all columns sit side by side in one integer, so that a
single `sum` scores a sentence for every code at once.
"""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from sys import intern

from .features import Feature

VERSION = 1
# A stored byte is its weight plus this.
ZERO = 128
_LANE_BYTES = 4
_LANE_BITS = 8 * _LANE_BYTES
_MIDDLE = 1 << _LANE_BITS - 1


def encode(features: Sequence[Feature], columns: dict[str, bytes]) -> bytes:
    header = json.dumps({"version": VERSION, "columns": list(columns)})
    lines = [header, *(name if isinstance(name, str) else " ".join(name) for name in features)]
    return zlib.compress("\n".join(lines).encode() + b"\0" + b"".join(columns.values()), 9)


class Weights:
    def __init__(self, stored: bytes) -> None:
        text, _, body = zlib.decompress(stored).partition(b"\0")
        first, *names = text.decode().split("\n")
        header = json.loads(first)
        if header["version"] != VERSION:
            raise ValueError(f"The learned reader's weights have version {header['version']}, not {VERSION}.")
        self.lanes: dict[str, int] = {name: lane for lane, name in enumerate(header["columns"])}
        self._columns: list[str] = header["columns"]
        # Added to a total, this leaves a lane's top bit set exactly when the lane is not negative.
        self.top_bits = self.pack(repeat(_MIDDLE, len(self.lanes)))

        size, count = _LANE_BYTES * len(self.lanes), len(names)
        rows = bytearray(size * count)
        for lane in range(len(self.lanes)):
            rows[lane * _LANE_BYTES :: size] = body[lane * count : (lane + 1) * count]
        zero, packed, number = self.pack(repeat(ZERO, len(self.lanes))), bytes(rows), int.from_bytes
        # Folded words are interned too, so a lookup never compares letters.
        keys = [tuple(map(intern, name.split(" "))) if " " in name else intern(name) for name in names]
        values = [number(packed[at : at + size], "little") - zero for at in range(0, len(packed), size)]
        self._get = dict(zip(keys, values, strict=True)).get

    @staticmethod
    def pack(values: Iterable[int]) -> int:
        return sum(value << _LANE_BITS * lane for lane, value in enumerate(values))

    def total(self, features: Iterable[Feature]) -> int:
        return sum(filter(None, map(self._get, features)))

    def each(self, features: Iterable[Feature]) -> Iterator[int]:
        return map(self._get, features, repeat(0))

    def column(self, totals: Iterable[int], lane: int) -> list[int]:
        """One lane of each total."""
        top_bits, shift, mask = self.top_bits, _LANE_BITS * lane, 2 * _MIDDLE - 1
        return [((total + top_bits) >> shift & mask) - _MIDDLE for total in totals]

    def flagged(self, top_bits: int) -> Iterator[str]:
        """The columns whose top bit is set."""
        while length := top_bits.bit_length():
            yield self._columns[length // _LANE_BITS - 1]
            top_bits ^= 1 << length - 1
