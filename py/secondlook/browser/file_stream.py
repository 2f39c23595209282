"""A chosen file as a seekable stream, so that a 4 GB zip is never loaded into memory."""

import io
from typing import Any, Protocol

from ..intake import Source
from ..models import InputError
from ..wording import t

# Each read is a round trip to the browser's file store, so small ones are gathered.
_BUFFER_BYTES = 256 * 1024


class BrowserFile(Protocol):
    name: str
    size: float

    def read(self, start: float, end: float) -> Any:
        """The bytes between two offsets as a JavaScript array, or nothing if the file cannot be read."""


class _FileStream(io.RawIOBase):
    def __init__(self, file: BrowserFile) -> None:
        self._file = file
        self._size = int(file.size)
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        position = offset + (0, self._position, self._size)[whence]
        if position < 0:
            raise OSError("negative seek position")
        self._position = position
        return position

    def readinto(self, buffer: Any) -> int:
        count = min(len(buffer), self._size - self._position)
        if count <= 0:
            return 0
        piece = self._file.read(float(self._position), float(self._position + count))
        if not piece:
            raise InputError(
                t("The browser could not read {name}. Choose it again.", name=self._file.name), "unreadable"
            )
        piece.assign_to(memoryview(buffer)[:count])
        self._position += count
        return count


def as_source(file: BrowserFile) -> Source:
    return Source(file.name, io.BufferedReader(_FileStream(file), _BUFFER_BYTES))
