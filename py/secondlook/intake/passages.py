"""All the text in a file, whether or not a parser could make messages of it.

Nothing here knows a chat's layout, so a parser's mistake cannot hide words from the safety stage.
"""

import json
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from html import unescape
from io import BytesIO
from typing import NamedTuple
from zipfile import ZipInfo

from ..models import InputError
from . import limits
from .decoding import decode_head, text_chunks
from .file import File, Trace
from .files.html_text import html_to_text
from .json_speaker import speaker_at
from .registry import recognise

# What is looked at of a file that no parser read, and of all such members of one zip.
_GLANCE = 5 * limits.MB
_SMALL_MEMBER = limits.MB
_MARKUP_BLOCK = 8 * limits.MB

# What stands between two quotation marks and has words in it. Text outside strings counts too.
_JSON_PROSE = r'(?s)"(?<!\\")((?:[^"\\ ]++|\\.|(?<=:) | (?![^\W\d]))*+ (?:[^"\\]++|\\.)*+)'
# A line, with any that carry on its sentence.
LINE = r"[^\n]++(?:(?<=[a-z,])\n(?=[a-z]++[ .])[^\n]++){0,5}"
_DATA_IN_PAGE = r'jsonData|"isUser"'
_NOT_SHOWN = r"(?is)<(script|style)\b.*?(?:</\1|\Z)"
_BREAKING_TAG = (
    r"(?i)<(?:/?(?:\w+:)?(?:p|h\d?|div|br|li|t[dhr]|si|title|textarea|button|line-break)\b)[^<>]*+>"
)


class Passage(NamedTuple):
    text: str
    file: str
    # None where the file has no lines to go by.
    line: int | None = None
    # False for a string of JSON.
    running_text: bool = True
    # Gives the role that the file's own structure sets beside it, if any.
    speaker: Callable[[], str | None] = lambda: None


def passages(file: File, trace: Trace) -> Iterator[Passage]:
    # A file that breaks off has given what it could.
    with suppress(InputError, zlib.error):
        head = file.head()
        if file.name in trace.texts:
            yield from _lines(trace.texts[file.name], file.name)
        if head.startswith(b"PK\x03\x04"):
            for member in _members(file, trace) if file.depth < limits.ZIP_DEPTH else ():
                yield from passages(member, trace)
        elif file.name in trace.texts:
            return
        elif head.startswith(b"\x1f\x8b") and file.depth < limits.ZIP_DEPTH:
            unpacked = zlib.decompressobj(31).decompress(file.stream.read(_GLANCE), _GLANCE)
            yield from passages(file.member(file.name, BytesIO(unpacked), len(unpacked)), trace)
        elif (text := decode_head(head)) is None:
            # Old documents and archives keep their words among other bytes, often two bytes to a letter.
            runs = re.findall(rb"[ -~]{12,}", file.stream.read(_GLANCE).replace(b"\0", b""))
            yield from (Passage(run.decode(), file.name) for run in runs)
        else:
            yield from _in_text(file, text)


def _in_text(file: File, head: str) -> Iterator[Passage]:
    parser = "plain"
    with suppress(InputError):
        parser = recognise(file)
    if parser == "json_file" or (parser == "web_page" and re.search(_DATA_IN_PAGE, head)):
        for block in _blocks(file, '":'):
            block = block.replace("%20", " ").replace("%2C", ",") if parser == "web_page" else block
            yield from _strings(f'"{block}', file.name)
    elif parser == "web_page" or re.match(r"<\w+:", head):
        for block in _blocks(file, "<", _MARKUP_BLOCK):
            block = re.sub(_BREAKING_TAG, "\n", re.sub(_NOT_SHOWN, "", block).replace("\n", " "))
            yield from _lines(unescape(re.sub(r"<[^<>]*+>", "", block)), file.name)
    else:
        line = 1
        for block in _blocks(file, "\n"):
            yield from _lines(block, file.name, line)
            line += block.count("\n")


def _blocks(file: File, seam: str, least: int = 0) -> Iterator[str]:
    """The text in pieces, cut where no sentence is."""
    held = ""
    for chunk in text_chunks(file):
        cut = chunk.rfind(seam)
        if len(held) > _MARKUP_BLOCK or (cut >= 0 and len(held) > least):
            yield held + chunk[: max(cut, 0)]
            held = chunk[max(cut, 0) :]
        else:
            held += chunk
    yield held


def _lines(text: str, name: str, line: int | None = None) -> Iterator[Passage]:
    at = 0
    for found in re.finditer(LINE, text):
        if line is not None:
            line, at = line + text.count("\n", at, found.start()), found.start()
        yield Passage(found[0], name, line)


def _strings(block: str, name: str) -> Iterator[Passage]:
    for found in re.finditer(_JSON_PROSE, block):
        text = found[1]
        # Such as a note above or below the JSON.
        if not found.start() or "\n" in text or re.match(r"\s*+[\]}]", text):
            yield from _lines(text, name)
            continue
        if "\\" in text:
            try:
                text = json.loads(f'"{text}"', strict=False)
            except ValueError:
                text = text.replace("\\n", "\n").replace("\\u2019", "'")
        text = html_to_text(text) if text.startswith("<") else text
        yield Passage(text, name, running_text=False, speaker=partial(speaker_at, block, *found.span(1)))


def _members(archive: File, trace: Trace) -> Iterator[File]:
    """Those that a parser opened, and small ones beside them. Media, uploads and account files stay shut."""
    from .zips.contents import list_members
    from .zips.member import open_member

    room = _GLANCE
    for info in _worth_opening(list_members(archive)):
        if archive.member_name(info.filename) not in trace.opened:
            if info.file_size > min(room, _SMALL_MEMBER):
                continue
            room -= max(info.file_size, 1000)
        with suppress(InputError):
            yield archive.member(info.filename, open_member(info, archive), info.file_size)


def _worth_opening(members: list[ZipInfo]) -> list[ZipInfo]:
    from .zips.contents import sort_out

    contents = sort_out(members)
    return contents.data + contents.others + contents.pages
