"""The members of a zip that was cut off. Its list of contents is gone, but each has a header of its own."""

import struct
import zlib
from collections.abc import Callable, Iterator
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipInfo

from ..file import File

_HEADER = struct.Struct("<4s2xHH4xIIIHH")
_MEMBER, _SIZES = b"PK\x03\x04", b"PK\x07\x08"
_ENCRYPTED, _SIZES_FOLLOW = 0x1, 0x8
_PIECE = 1 << 20
_UNSTATED = 0xFFFFFFFF


def salvaged_members(file: File, check_size: Callable[[ZipInfo], None]) -> Iterator[ZipInfo]:
    """The last may be only the start of a member. `check_size` is called while one is measured."""
    at: int | None = 0
    while at is not None and (info := _header(file, at)):
        start = file.stream.tell()
        is_stated = not info.flag_bits & _SIZES_FOLLOW and info.compress_size != _UNSTATED
        if not is_stated or start + info.compress_size > file.size:
            if info.flag_bits & _ENCRYPTED or info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                return
            _measure(info, file, start, check_size)
        yield info
        at = _find(_MEMBER, file, start + info.compress_size)


def _header(file: File, at: int) -> ZipInfo | None:
    file.stream.seek(at)
    header = file.stream.read(_HEADER.size)
    if len(header) < _HEADER.size or not header.startswith(_MEMBER):
        return None
    _, flags, method, checksum, packed, size, name_length, extra_length = _HEADER.unpack(header)
    info = ZipInfo(file.stream.read(name_length).decode(errors="replace"))
    info.extra = file.stream.read(extra_length)
    info.header_offset, info.flag_bits, info.compress_type = at, flags, method
    info.CRC, info.compress_size, info.file_size = checksum, packed, size
    return info


def _measure(info: ZipInfo, file: File, start: int, check_size: Callable[[ZipInfo], None]) -> None:
    unpacker = zlib.decompressobj(-15) if info.compress_type == ZIP_DEFLATED else None
    end = file.size if unpacker else _find(_SIZES, file, start) or file.size
    info.CRC = info.compress_size = info.file_size = 0
    while not (unpacker and unpacker.eof):
        file.stream.seek(start + info.compress_size)
        packed = file.stream.read(max(0, min(_PIECE // 64, end - start - info.compress_size)))
        try:
            data = unpacker.decompress(packed) if unpacker else packed
        except zlib.error:
            return
        if not packed:
            return
        info.compress_size += len(packed) - (len(unpacker.unused_data) if unpacker else 0)
        info.file_size += len(data)
        info.CRC = zlib.crc32(data, info.CRC)
        check_size(info)


def _find(mark: bytes, file: File, start: int) -> int | None:
    size = 64
    while start < file.size:
        file.stream.seek(start)
        if (found := file.stream.read(size + len(mark)).find(mark)) >= 0:
            return start + found
        start, size = start + size, min(_PIECE, size * 16)
    return None
