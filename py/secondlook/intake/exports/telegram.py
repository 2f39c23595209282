"""Telegram's export of a chat."""

from typing import Any

from ...models import Conversation, Role
from ...wording import english
from ..build import RawTurn, build
from ..file import File
from ..roles import find_sides
from ..times import parse_time
from .export import Fields, gather, one_per_record, text_of


def _recognises(record: Fields) -> bool:
    messages = record.get("messages")
    return isinstance(messages, list) and any(isinstance(m, dict) and "from_id" in m for m in messages[:50])


def _text(value: Any) -> str:
    """Formatted text is a list of runs."""
    if isinstance(value, list):
        return "".join(text_of(run["text"] if isinstance(run, dict) else run) for run in value)
    return text_of(value)


def _message(record: Fields) -> tuple[str, RawTurn] | None:
    if record.get("type") == "service":
        return None
    time = parse_time(record.get("date_unixtime") or record.get("date"))
    return str(record.get("from") or record["from_id"]), RawTurn("user", _text(record.get("text")), time)


def _convert(record: Fields, file: File) -> list[Conversation]:
    said = gather(record["messages"], _message, file)
    # A chat is named after the other party.
    given: dict[str, Role] = {str(record.get("name")): "assistant"}
    sides = find_sides([(name, message.text) for name, message in said], given)
    file.note("third-speaker", sides.has_third)
    messages = (message._replace(role=sides.roles[name]) for name, message in said)
    return build(english("Telegram export"), messages, record.get("name"), sides.speakers)


EXPORT = one_per_record(_recognises, _convert)
