"""One zip member as a seekable stream.

`zipfile` cannot open AES members, and unpacks from the start at every backward seek, which a zip inside a
zip makes often. Here unpacking resumes from a checkpoint, and never goes past the member's stated size.
"""

import io
import struct
import zlib
from bisect import bisect_right
from typing import TYPE_CHECKING, Any, BinaryIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipInfo

from ...models import InputError
from ...wording import deferred, joined, t
from ..file import File

if TYPE_CHECKING:
    from .ciphers import ReadAt

_AES = 99
_ENCRYPTED, _SIZES_FOLLOW, _STRONG_ENCRYPTION = 0x1, 0x8, 0x40
_PACKED_PIECE = 64 * 1024
_BUFFER = 256 * 1024
_CHECKPOINT_EVERY = 16 * 1024 * 1024
_UNKNOWN_METHOD = deferred(
    "It is packed in a way that we cannot open. Unpack it and choose the chat files inside."
)


def open_member(info: ZipInfo, archive: File) -> BinaryIO:
    archive.stream.seek(max(0, min(info.header_offset, archive.size)))
    header = archive.stream.read(30)
    if info.header_offset < 0 or len(header) < 30 or not header.startswith(b"PK\x03\x04"):
        raise archive.damaged()
    start = info.header_offset + 30 + sum(struct.unpack("<HH", header[26:]))

    def read_at(offset: int, count: int) -> bytes:
        archive.stream.seek(min(start + offset, archive.size))
        return archive.stream.read(max(0, min(count, info.compress_size - offset)))

    if not info.flag_bits & _ENCRYPTED:
        return io.BufferedReader(_Member(read_at, info, info.compress_type, info.CRC, archive), _BUFFER)
    if info.flag_bits & _STRONG_ENCRYPTION:
        raise archive.damaged(_UNKNOWN_METHOD())
    return _decrypted(
        read_at, info, archive, header[11] if info.flag_bits & _SIZES_FOLLOW else info.CRC >> 24
    )


def _decrypted(read_at: "ReadAt", info: ZipInfo, archive: File, check_byte: int) -> BinaryIO:
    from .ciphers import WinZipAes, WrongPasswordError, ZipCrypto

    given = archive.run.password or ""
    # The usual password is an email address, which phones capitalise and pad.
    for password in dict.fromkeys((given, given.strip().lower()) if given else ()):
        secret = password.encode(errors="replace")
        try:
            cipher = (
                WinZipAes(read_at, info, secret)
                if info.compress_type == _AES
                else ZipCrypto(read_at, info, secret, check_byte)
            )
        except WrongPasswordError:
            continue
        except (BadZipFile, struct.error):
            raise archive.damaged() from None
        checksum = info.CRC if cipher.has_checksum else None
        stream = io.BufferedReader(_Member(cipher.read_at, info, cipher.method, checksum, archive), _BUFFER)
        if info.compress_type == _AES or _unpacks(stream):
            return stream
    problem = (
        t("That password does not open {name}.", name=archive.name)
        if given
        else t("A password is needed to open {name}.", name=archive.name)
    )
    hint = t("For a Character.AI export, it is the account's email address in lower case.")
    raise InputError(joined([problem, hint]), "password-needed")


def _unpacks(stream: BinaryIO) -> bool:
    """One wrong password in 256 passes the old cipher's own check."""
    try:
        stream.read(_BUFFER)
    except InputError as error:
        if error.id != "damaged":
            raise
        return False
    stream.seek(0)
    return True


class _Unpacker:
    """Unpacks forwards, a bounded amount at a time."""

    def __init__(self, engine: Any, packed_at: int = 0, position: int = 0) -> None:
        self._engine, self._packed_at, self.position = engine, packed_at, position
        self._waiting = b""

    def copy(self) -> "_Unpacker":
        return _Unpacker(self._engine.copy(), self._packed_at - len(self._waiting), self.position)

    def read(self, read_at: "ReadAt", count: int) -> bytes:
        while not self._engine.eof:
            data: bytes = self._engine.decompress(self._waiting, count)
            self._waiting = getattr(self._engine, "unconsumed_tail", b"")
            if data:
                self.position += len(data)
                return data
            self._waiting = read_at(self._packed_at, _PACKED_PIECE)
            if not self._waiting:
                break
            self._packed_at += len(self._waiting)
        return b""


class _Member(io.RawIOBase):
    def __init__(
        self, read_at: "ReadAt", info: ZipInfo, method: int, checksum: int | None, archive: File
    ) -> None:
        if method not in (ZIP_STORED, ZIP_DEFLATED, ZIP_BZIP2):
            raise archive.damaged(_UNKNOWN_METHOD())
        self._read_at, self._size, self._method, self._archive = read_at, info.file_size, method, archive
        self._expected_checksum = checksum
        self._position = self._checksum = self._checked = 0
        self._checkpoints: list[_Unpacker] = []
        self._unpacker = self._resume()

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = max(0, offset + (0, self._position, self._size)[whence])
        return self._position

    def readinto(self, buffer: Any) -> int:
        count = min(len(buffer), self._size - self._position)
        if count <= 0:
            return 0
        try:
            data = self._read_at(self._position, count) if self._method == ZIP_STORED else self._unpack(count)
            self._check(data)
        except (BadZipFile, zlib.error, OSError):
            raise self._archive.damaged() from None
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)

    def _resume(self) -> _Unpacker:
        """An unpacker from the last checkpoint at or before the position."""
        if passed := bisect_right(self._checkpoints, self._position, key=lambda point: point.position):
            return self._checkpoints[passed - 1].copy()
        if self._method == ZIP_BZIP2:
            from bz2 import BZ2Decompressor

            return _Unpacker(BZ2Decompressor())
        return _Unpacker(zlib.decompressobj(-15))

    def _unpack(self, count: int) -> bytes:
        if not 0 <= self._position - self._unpacker.position < _CHECKPOINT_EVERY:
            self._unpacker = self._resume()
        while (gap := self._position - self._unpacker.position) > 0:
            if not self._advance(min(gap, 4 * _BUFFER)):
                return b""
        return self._advance(count)

    def _advance(self, count: int) -> bytes:
        due = (len(self._checkpoints) + 1) * _CHECKPOINT_EVERY
        if self._method == ZIP_DEFLATED and self._unpacker.position >= due:
            self._checkpoints.append(self._unpacker.copy())
        return self._unpacker.read(self._read_at, count)

    def _check(self, data: bytes) -> None:
        if not data:
            raise BadZipFile
        if self._position <= self._checked < self._position + len(data):
            self._checksum = zlib.crc32(data[self._checked - self._position :], self._checksum)
            self._checked = self._position + len(data)
        if self._checked == self._size and self._expected_checksum not in (None, self._checksum):
            raise BadZipFile
