"""ChatGPT's data export."""

import json
import re
from datetime import datetime
from typing import Any

from ...models import Conversation, Speakers
from ...wording import english
from ..build import RawTurn, build
from ..file import File
from ..times import parse_time
from .export import Fields, list_of, one_per_record, paragraphs, text_of
from .tree import branch_of_mapping

# U+E200 opens a span, U+E202 parts its fields and U+E201 closes it. Older replies cite in thick brackets.
_SPAN = "\ue200([^\ue200\ue201]*+)\ue201"
_LEFT_OVER = "\ue200\\w*+(?:\ue202\\w*+)*+|[\ue201-\ue206]|【[\\d:]{1,9}†[^【】\n]{0,200}】"


def _convert(record: Fields, file: File) -> list[Conversation]:
    messages = [
        RawTurn(
            role, _text(message["content"]), _time(message), (message.get("metadata") or {}).get("model_slug")
        )
        for message in branch_of_mapping(record, _time, file)
        if (role := message["author"]["role"].lower()) in ("user", "assistant") and _is_shown(message)
    ]
    return build(english("ChatGPT export"), messages, record.get("title"), Speakers(assistant="ChatGPT"))


def _time(message: Fields) -> datetime | None:
    return parse_time(message.get("create_time"))


def _is_shown(message: Fields) -> bool:
    metadata, content = message.get("metadata") or {}, message.get("content")
    return (
        bool(content and content.get("content_type", "text") in ("text", "multimodal_text"))
        and message.get("recipient") in (None, "all")
        and message.get("channel") != "analysis"
        and not metadata.get("is_visually_hidden_from_conversation")
        and not metadata.get("is_user_system_message")
    )


def _text(content: Fields) -> str:
    text = paragraphs(map(_part, list_of(content.get("parts")))) or text_of(content.get("text"))
    return text if text.isascii() else re.sub(_LEFT_OVER, "", re.sub(_SPAN, _shown_words, text))


def _part(part: Any) -> str:
    if isinstance(part, dict) and part.get("content_type") in ("audio_transcription", "text"):
        return text_of(part.get("text"))
    return part if isinstance(part, str) else ""


def _shown_words(span: re.Match[str]) -> str:
    kind, *fields = span[1].split("\ue202")
    if kind == "url" and fields:
        return fields[0]
    try:
        name = json.loads(fields[0])[1] if kind.endswith("entity") else ""
    except (ValueError, LookupError, TypeError, RecursionError):
        return ""
    return name if isinstance(name, str) else ""


def _recognises(record: Fields) -> bool:
    mapping = record.get("mapping")
    return "mapping" in record and (
        "current_node" in record
        or "title" in record
        or (
            isinstance(mapping, dict)
            and any(isinstance(n, dict) and "message" in n for n in mapping.values())
        )
    )


EXPORT = one_per_record(
    _recognises, _convert, lambda record: record.get("conversation_id") or record.get("id")
)
