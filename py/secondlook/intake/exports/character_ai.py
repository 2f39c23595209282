"""Character.AI: the official export, older dumps, and the pairs that the CAI Tools extension saves."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import pairwise
from math import log

from ...models import Conversation, Role, Speakers
from ...wording import english
from ..build import RawTurn, build, short_name
from ..file import File
from ..times import parse_time
from .export import Export, Fields, gather, list_of, one_per_record, text_of

# What it costs a guess to assume that one side spoke twice running, or that the person spoke first.
_RETRY, _PERSON_AGAIN, _NO_GREETING = 2.5, 4.0, 2.5


def _row(record: Fields) -> tuple[str, str, datetime | None] | None:
    text = text_of(record["raw_content"])
    return (str(record["chat_id"]), text, parse_time(record.get("create_time"))) if text.strip() else None


def _read_export(records: Iterable[Fields], file: File) -> Iterator[Conversation]:
    chats: dict[str, list[tuple[str, datetime | None]]] = {}
    for chat_id, text, time in gather(records, _row, file):
        chats.setdefault(chat_id, []).append((text, time))
    for chat_id, chat in chats.items():
        chat.sort(key=lambda row: row[1].timestamp() if row[1] else float("inf"))
        roles = _guess_roles([time for _, time in chat])
        messages = [RawTurn(role, *row) for role, row in zip(roles, chat, strict=True)]
        for conversation in build(english("Character.AI export"), messages, speakers=Speakers(guessed=True)):
            conversation.export_id = short_name(chat_id)
            yield conversation


def _guess_roles(times: list[datetime | None]) -> list[Role]:
    """The export names no authors. Find the cheapest story in which the character greets and answers fast.

    Plain alternation would have every role wrong after one retried reply.
    """
    as_bot, as_person = 0.0, _NO_GREETING
    came_from: list[dict[Role, Role]] = []
    for before, after in pairwise(times):
        gap = max(0.1, after.timestamp() - before.timestamp()) if before and after else 10
        slow_for_bot, fast_for_person = min(2, max(0, log(gap / 10))), min(2, max(0, log(8 / gap)))
        answers, retries = as_person + slow_for_bot, as_bot + _RETRY
        replies, goes_on = as_bot, as_person + _PERSON_AGAIN
        came_from.append(
            {
                "assistant": "user" if answers <= retries else "assistant",
                "user": "assistant" if replies <= goes_on else "user",
            }
        )
        as_bot, as_person = min(answers, retries), min(replies, goes_on) + fast_for_person
    roles: list[Role] = ["assistant" if as_bot <= as_person else "user"]
    for step in reversed(came_from):
        roles.append(step[roles[-1]])
    return roles[::-1]


def _is_history(record: Fields) -> bool:
    messages = record.get("msgs")
    return isinstance(messages, list) and any(isinstance(m, dict) and "src" in m for m in messages[:3])


def _convert_history(record: Fields, file: File) -> list[Conversation]:
    messages, names = [], {}
    for message in record["msgs"]:
        role: Role = "user" if message["src"]["is_human"] else "assistant"
        names[role] = short_name(message["src"].get("name"))
        messages.append(RawTurn(role, text_of(message.get("text"))))
    speakers = Speakers(user=names.get("user"), assistant=names.get("assistant"))
    return build(english("Character.AI dump"), messages, speakers.assistant, speakers)


def _pairs(record: Fields) -> object:
    return record.get("data_visible") or ("internal" in record and record.get("visible"))


def _convert_pairs(record: Fields, file: File) -> list[Conversation]:
    messages = []
    for prompt, reply in list_of(_pairs(record)):
        messages.append(RawTurn("user", text_of(prompt).replace("<|BEGIN-VISIBLE-CHAT|>", "")))
        messages.append(RawTurn("assistant", text_of(reply)))
    return build(english("Oobabooga chat"), messages)


EXPORT = Export(lambda record: "raw_content" in record and "chat_id" in record, _read_export)
DUMP = one_per_record(_is_history, _convert_history, lambda record: record.get("external_id"))
PAIRS = one_per_record(lambda record: bool(_pairs(record)), _convert_pairs)
