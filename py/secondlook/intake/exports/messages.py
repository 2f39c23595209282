"""OpenAI-style `{role, content}` messages, and the other spellings that logs and data sets use."""

from collections.abc import Iterable, Iterator
from typing import Any

from ...models import Conversation
from ...wording import english
from ..build import RawTurn, build
from ..file import File
from ..roles import HIDDEN, role_of
from ..times import parse_time
from .export import Export, Fields, gather, one_per_record, paragraphs, text_of

_SOURCE = english("JSON messages")
_LISTS = ("messages", "conversation", "conversations", "turns", "contents", "chat", "history", "chunks")
_ROLES = ("role", "from", "sender", "speaker", "author")
_TEXTS = ("content", "text", "value", "message", "parts", "say")
_TIMES = ("time", "timestamp", "created_at", "create_time", "createdAt", "created", "date")
_THOUGHT_FLAGS = ("isThought", "is_thought", "thought", "isThinking", "is_thinking", "is_reasoning")
_THOUGHT_TYPES = ("thinking", "thought", "reasoning")
_CHATS = ("conversation_id", "chat_id", "thread_id", "session_id")


def _first(record: Fields, keys: tuple[str, ...]) -> Any:
    for key in keys:
        if (value := record.get(key)) is not None:
            return value
    return None


def _lower_keys(record: Fields) -> Fields:
    return record if "role" in record else {key.lower(): value for key, value in record.items()} | record


def _speaker(record: Fields) -> Any:
    """Command-line tools log the role as the line's type."""
    speaker = _first(record, _ROLES)
    kind = record.get("type")
    return kind if speaker is None and (kind in HIDDEN or role_of(kind)) else speaker


def _is_thought(record: Fields) -> bool:
    return any(record.get(key) is True for key in _THOUGHT_FLAGS) or record.get("channel") == "analysis"


def _is_message(record: Any) -> bool:
    if not isinstance(record, dict):
        return False
    record = _lower_keys(record)
    speaker = _speaker(record)
    if speaker is None:
        return str(record.get("type")).endswith(("_call", "_call_output", "tool_result", *_THOUGHT_TYPES))
    return speaker in HIDDEN or bool(
        role_of(speaker) and any(key in record for key in (*_TEXTS, "tool_calls"))
    )


def _message(record: Fields) -> RawTurn | None:
    record = _lower_keys(record)
    speaker = _speaker(record)
    if role := role_of(speaker):
        if role == "assistant" and (_is_thought(record) or record.get("type") in _THOUGHT_TYPES):
            return None
        return RawTurn(
            role, _text(_first(record, _TEXTS)), parse_time(_first(record, _TIMES)), record.get("model")
        )
    # Items such as tool calls have a type and no role.
    if str(speaker).lower() in HIDDEN or (speaker is None and "type" in record):
        return None
    raise ValueError


def _text(content: Any) -> str:
    if isinstance(content, dict) and "content" in content:
        content = content["content"]
    if isinstance(content, list):
        return paragraphs(map(_part, content))
    if isinstance(content, int | float):
        return str(content)
    return _part(content)


def _part(part: Any) -> str:
    if not isinstance(part, dict):
        return text_of(part)
    if part.get("type", "text") not in ("text", "input_text", "output_text") or _is_thought(part):
        return ""
    text = part.get("text")
    if isinstance(parts := part.get("parts"), list):
        return paragraphs(piece for piece in parts if isinstance(piece, str))
    return text_of(text.get("value") if isinstance(text, dict) else text)


def _list_in(record: Fields) -> list[Any] | None:
    record = _lower_keys(record)
    for key in _LISTS:
        if isinstance(items := record.get(key), list) and (
            any(map(_is_message, items[:20])) or (key == "messages" and not items)
        ):
            return items
    return None


def _convert(record: Fields, file: File) -> list[Conversation]:
    if (items := _list_in(record)) is None:
        raise KeyError
    messages = gather(items, _message, file)
    if model := record.get("model"):
        messages = [message._replace(model=message.model or model) for message in messages]
    return build(_SOURCE, messages, _first(record, ("title", "name")))


def _filed_message(record: Fields) -> tuple[str, RawTurn] | None:
    message = _message(record)
    return (str(_first(record, _CHATS)), message) if message else None


def _read_loose(records: Iterable[Fields], file: File) -> Iterator[Conversation]:
    chats: dict[str, list[RawTurn]] = {}
    for chat, message in gather(records, _filed_message, file):
        chats.setdefault(chat, []).append(message)
    for messages in chats.values():
        yield from build(_SOURCE, messages)


CONVERSATIONS = one_per_record(lambda record: _list_in(record) is not None, _convert)
MESSAGES = Export(_is_message, _read_loose)
