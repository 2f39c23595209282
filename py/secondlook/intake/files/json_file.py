"""JSON and JSON Lines."""

import re
from collections.abc import Iterator
from itertools import accumulate, chain

from ...models import Conversation, InputError
from .. import limits
from ..decoding import text_chunks, whole_text
from ..exports import read_records
from ..file import File
from ..pastes import read_text
from ..registry import JSON_TITLE
from .json_salvage import salvaged
from .json_stream import JsonStream

_MESSAGE_KEYS = ('"role"', '"sender"', '"mes"', '"raw_content"')
_LONGEST_PROSE = 20_000_000


def read(file: File) -> Iterator[Conversation]:
    file.count_chat_bytes(file.size)
    _refuse_too_many_messages(file)
    chunks = text_chunks(file)
    first = next(chunks)
    title = re.match(JSON_TITLE, first)
    stream = JsonStream(chain([first[title.end() if title else 0 :]], chunks), file.name)
    try:
        yield from read_stream(stream, file)
    except InputError as error:
        if error.id == "damaged" and (conversations := _as_far_as_it_goes(file)):
            yield from conversations
            return
        is_prose = (title and not re.search("```|^//", title[0])) or _is_prose(first)
        if error.id not in ("no-chat", "damaged") or file.size > _LONGEST_PROSE or not is_prose:
            raise
        file.remarks.counts.clear()
        yield from read_text(whole_text(file), file)


def _as_far_as_it_goes(file: File) -> list[Conversation]:
    """For a file that was cut off inside its only conversation."""
    if file.size > limits.PIECE_BYTES:
        return []
    text = whole_text(file)
    if text.count("{") + text.count("[") > limits.PIECE_PARTS:
        return []
    file.remarks.counts.clear()
    try:
        conversations = list(read_records([(salvaged(text), 0)], file))
    except InputError:
        return []
    file.note("cut-off")
    return conversations


def _refuse_too_many_messages(file: File) -> None:
    """Reading up to the limit would take a minute, so a file likely to pass it is counted first."""
    head = file.head()
    key = max(_MESSAGE_KEYS, key=lambda key: head.count(key.encode()))
    if head.count(key.encode()) * file.size > limits.MESSAGES * len(head):
        for count in accumulate(chunk.count(key) for chunk in text_chunks(file)):
            file.check_messages(count)


def read_stream(stream: JsonStream, file: File, *, only_first: bool = False) -> Iterator[Conversation]:
    found = False
    try:
        for conversation in read_records(stream.records(only_first=only_first), file):
            found = True
            yield conversation
    except InputError as error:
        if error.id == "no-chat" and (stream.cut_off or stream.faults):
            raise file.damaged() from None
        raise
    if not found and (stream.cut_off or stream.faults):
        raise file.damaged()
    file.note("skipped-conversation", stream.faults)
    file.note("cut-off", stream.cut_off)


def _is_prose(text: str) -> bool:
    """A paste can open with a bracket too, as in "[1] I read that..." or a question about some JSON."""
    text = text[:20_000]
    if re.search(r"(?im)^\W{0,2}(?:assistant|ai|bot|chatgpt said|claude responded)\*{0,2}:", text):
        return True
    outside_strings = re.sub(r'(?s)"(?:[^"\\]++|\\.)*+"?', '""', text)
    return bool(re.search(r"[\]}][^\"\[{]{0,200}?\b[^\W\d]+ [^\W\d]+ [^\W\d]+ [^\W\d]", outside_strings))
