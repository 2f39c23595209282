"""SillyTavern's JSON Lines, which the CAI Tools extension writes too."""

import re
from collections.abc import Iterable, Iterator

from ...models import Conversation, Role, Speakers
from ...wording import english
from ..build import RawTurn, build, short_name
from ..file import File
from ..roles import find_sides
from ..times import parse_time
from .export import Export, Fields, gather, text_of

_Line = tuple[RawTurn, str | None]


def _is_header(record: Fields) -> bool:
    return "mes" not in record and (
        "chat_metadata" in record or {"user_name", "character_name"} <= record.keys()
    )


def _line(record: Fields) -> _Line | bool | None:
    """A message and its speaker's name, True for a header, or None for one of the program's own notices."""
    if _is_header(record):
        return True
    name = short_name(record.get("name"))
    # is_system also marks ordinary messages that were hidden from the model but stayed on screen.
    if record.get("is_system") and (
        (record.get("extra") or {}).get("type") or "System" in (name or "System")
    ):
        return None
    role: Role = "user" if str(record.get("is_user")).lower() in ("true", "1") else "assistant"
    date = record.get("send_date")
    if isinstance(date, str):
        date = re.sub(r"@(\d+)h ?(\d\d)m ?(\d\d)s.*", r" \1:\2:\3", date[:80])
    model = extra.get("model") if isinstance(extra := record.get("extra"), dict) else None
    return RawTurn(role, text_of(record["mes"]), parse_time(date), model), name


def _read(records: Iterable[Fields], file: File) -> Iterator[Conversation]:
    chats: list[list[_Line]] = [[]]
    for line in gather(records, _line, file):
        if isinstance(line, tuple):
            chats[-1].append(line)
        else:
            chats.append([])
    for chat in chats:
        names = {message.role: name for message, name in reversed(chat)}
        speakers = Speakers(user=names.get("user"), assistant=names.get("assistant"))
        messages = _without_export_times([message for message, _ in chat])
        if "user" not in names and len({name for _, name in chat}) > 1:
            # Some tools leave out `is_user`, so that only the names tell.
            roles, speakers, has_third = find_sides([(name or "", message.text) for message, name in chat])
            messages = [
                m._replace(role=roles[name or ""]) for m, (_, name) in zip(messages, chat, strict=True)
            ]
            file.note("third-speaker", has_third)
        yield from build(english("SillyTavern chat"), messages, speakers.assistant, speakers)


def _without_export_times(messages: list[RawTurn]) -> list[RawTurn]:
    """CAI Tools stamps every message with the moment of export."""
    times = [message.time.timestamp() for message in messages if message.time]
    if len(times) > 1 and max(times) - min(times) < 1 + len(times) / 1000:
        return [message._replace(time=None) for message in messages]
    return messages


EXPORT = Export(lambda record: "mes" in record or _is_header(record), _read)
