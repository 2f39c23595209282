"""Claude's data export, and single conversations saved by browser extensions."""

import re
from datetime import datetime

from ...models import Conversation, Speakers
from ...wording import english
from ..build import RawTurn, build
from ..file import File
from ..times import parse_time
from .export import Fields, list_of, one_per_record, paragraphs, shown_role, text_of
from .tree import branch_of_list

_SHOWN_BLOCKS = ("text", "voice_note")
_PLACEHOLDER = r"(?:```\n)?This block is not supported on your current device yet\.(?:\n```)?"


def _convert(record: Fields, file: File) -> list[Conversation]:
    every = list_of(record["chat_messages"])
    ids = [message.get("uuid") for message in every]
    # Messages from before parent links existed follow the one above.
    links = [
        (id, message.get("parent_message_uuid", above))
        for id, above, message in zip(ids, [None, *ids], every, strict=False)
    ]
    if any("parent_message_uuid" in message for message in every):
        every = branch_of_list(every, links, record.get("current_leaf_message_uuid"), _time, file)
    messages = [
        RawTurn(role, _text(message), _time(message), message.get("model") or record.get("model"))
        for message in every
        if (role := shown_role(message["sender"], file))
    ]
    return build(english("Claude export"), messages, record.get("name"), Speakers(assistant="Claude"))


def _time(message: Fields) -> datetime | None:
    return parse_time(message.get("created_at"))


def _text(message: Fields) -> str:
    blocks = message.get("content")
    if not blocks or isinstance(blocks, str):
        return re.sub(_PLACEHOLDER, "", blocks or text_of(message.get("text")))
    shown = (b for b in blocks if isinstance(b, dict) and str(b.get("type")).strip().lower() in _SHOWN_BLOCKS)
    return paragraphs(text_of(block.get("text")) for block in shown)


EXPORT = one_per_record(lambda record: "chat_messages" in record, _convert, lambda record: record.get("uuid"))
