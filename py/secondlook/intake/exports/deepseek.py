"""DeepSeek's export: a tree like ChatGPT's, whose messages have fragments instead of an author."""

import re
from datetime import datetime

from ...models import Conversation, Role, Speakers
from ...wording import english
from ..build import RawTurn, build
from ..file import File
from ..times import parse_time
from .export import Fields, list_of, one_per_record, paragraphs, text_of
from .tree import branch_of_mapping

_SHOWN: dict[str, Role] = {"REQUEST": "user", "RESPONSE": "assistant"}


def _recognises(record: Fields) -> bool:
    mapping = record.get("mapping")
    for node in mapping.values() if isinstance(mapping, dict) else ():
        message = node.get("message") if isinstance(node, dict) else None
        if isinstance(message, dict) and ("fragments" in message or "author" in message):
            return "author" not in message
    return False


def _convert(record: Fields, file: File) -> list[Conversation]:
    messages = [
        RawTurn(role, _text(message, kind), _time(message), message.get("model"))
        for message in branch_of_mapping(record, _time, file)
        for kind, role in _SHOWN.items()
    ]
    return build(english("DeepSeek export"), messages, record.get("title"), Speakers(assistant="DeepSeek"))


def _time(message: Fields) -> datetime | None:
    return parse_time(message.get("inserted_at"))


def _text(message: Fields, kind: str) -> str:
    shown = (part for part in list_of(message.get("fragments")) if str(part.get("type")).upper() == kind)
    text = paragraphs(text_of(part.get("content")) for part in shown)
    return re.sub(r"\[(?:citation|reference):\d+\]", "", text) if kind == "RESPONSE" else text


EXPORT = one_per_record(_recognises, _convert, lambda record: record.get("id"))
