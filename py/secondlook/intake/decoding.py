"""Turns bytes into text, however they were saved."""

import codecs
import io
import re
from collections.abc import Iterator

from . import limits
from .file import File

_CHUNK_BYTES = 1 << 20
_FALLBACK = "secondlook-windows-1252"
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Read the bytes that are not UTF-8 as Windows-1252, unless they are half an emoji."""
    assert isinstance(error, UnicodeDecodeError)
    next_three = error.object[error.start : error.start + 3]
    if half := re.match(rb"\xed[\xa0-\xbf][\x80-\xbf]|\xf0\x9f[\x80-\xbf]?", next_three):
        return "\ufffd", error.start + half.end()
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_FALLBACK, _as_windows_1252)


def _encoding(head: bytes) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # UTF-16 with no mark shows in the zero half of its ASCII characters.
    sample = head[:2000]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 8 and min(even, odd) < max(even, odd) / 8:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def _decoder(head: bytes) -> io.IncrementalNewlineDecoder:
    encoding = _encoding(head)
    errors = _FALLBACK if encoding == "utf-8" else "replace"
    return io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), translate=True)


def decode_head(head: bytes) -> str | None:
    """The start of a file as text, or None if it is not text."""
    sample = head[:4000]
    if _encoding(head) == "utf-8":
        invalid = len(sample) - len(sample.decode(errors="ignore").encode())
        if invalid > max(6, len(sample) * 0.3):
            return None
    text = _decoder(head).decode(head, final=True).lstrip("\ufeff")
    start = text[:4000]
    odd = len(re.findall(r"[\x00-\x08\x0e-\x1a\x1c-\x1f\ue300-\uf8ff]", start))
    return None if odd > max(2, len(start) * 0.03) or (odd and odd * 4 >= len(start)) else text


def text_chunks(file: File) -> Iterator[str]:
    """The file as text with plain newlines, a piece at a time."""
    decoder = _decoder(file.head())
    yield decoder.decode(file.stream.read(_CHUNK_BYTES)).lstrip("\ufeff")
    while chunk := file.stream.read(_CHUNK_BYTES):
        yield decoder.decode(chunk)
    yield decoder.decode(b"", final=True)


def whole_text(file: File) -> str:
    if file.size > limits.PIECE_BYTES:
        raise limits.piece_too_large(file.name)
    return "".join(text_chunks(file))
