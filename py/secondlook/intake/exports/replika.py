"""Replika's own messages, as community scripts save them. Their CSV is read as a table."""

from collections.abc import Iterable

from ...models import Conversation, Speakers
from ...wording import english
from ..build import RawTurn, build, oldest_first
from ..file import File
from ..times import parse_time
from .export import Export, Fields, gather, text_of


def _recognises(record: Fields) -> bool:
    return isinstance(record.get("meta"), dict) and "nature" in record["meta"] and "content" in record


def _message(record: Fields) -> RawTurn:
    meta = record["meta"]
    text, time = text_of(record["content"].get("text")), parse_time(meta.get("timestamp"))
    return RawTurn("assistant" if meta["nature"].lower() == "robot" else "user", text, time)


def _read(records: Iterable[Fields], file: File) -> list[Conversation]:
    messages = oldest_first(gather(records, _message, file))
    return build(english("Replika backup"), messages, speakers=Speakers(assistant="Replika"))


EXPORT = Export(_recognises, _read)
