"""The stored weights of one speaker's model.

The file is zlib around: a line of JSON, one feature a line, a zero byte, then each column's weights as one
byte per feature. In memory a feature's weights for all columns sit side by side in one integer, so that a
single `sum` scores a sentence for every code at once.
"""

import json
import struct
import zlib
from collections.abc import Iterable, Sequence
from itertools import repeat

from .features import Feature

VERSION = 1
# A stored byte is its weight plus this.
ZERO = 128
_LANE_BYTES = 4
_MIDDLE = 1 << 8 * _LANE_BYTES - 1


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
        self._layout = struct.Struct(f"<{len(self.lanes)}I")
        # Added to a total, this leaves a lane's top bit set exactly when the lane is not negative.
        self.top_bits = self.pack(repeat(_MIDDLE, len(self.lanes)))

        size, count = self._layout.size, len(names)
        rows = bytearray(size * count)
        for lane in range(len(self.lanes)):
            rows[lane * _LANE_BYTES :: size] = body[lane * count : (lane + 1) * count]
        zero, packed, number = self.pack(repeat(ZERO, len(self.lanes))), bytes(rows), int.from_bytes
        keys = [tuple(name.split(" ")) if " " in name else name for name in names]
        values = [number(packed[at : at + size], "little") - zero for at in range(0, len(packed), size)]
        self._get = dict(zip(keys, values, strict=True)).get

    @staticmethod
    def pack(values: Iterable[int]) -> int:
        return sum(value << 8 * _LANE_BYTES * lane for lane, value in enumerate(values))

    def total(self, features: Iterable[Feature]) -> int:
        return sum(filter(None, map(self._get, features)))

    def unpack(self, total: int) -> list[int]:
        lanes = self._layout.unpack((total + self.top_bits).to_bytes(self._layout.size, "little"))
        return [lane - _MIDDLE for lane in lanes]

    def lane(self, total: int, lane: int) -> int:
        return ((total + self.top_bits) >> 8 * _LANE_BYTES * lane) % (2 * _MIDDLE) - _MIDDLE
