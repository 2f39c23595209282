"""What an export's module provides, and the steps that they share."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from ...models import Conversation, InputError, Role
from ..build import short_name
from ..file import File
from ..roles import HIDDEN, role_of

Fields = dict[str, Any]
Item = TypeVar("Item")

# What a record of the wrong shape raises.
_DAMAGE = (AttributeError, IndexError, KeyError, TypeError, ValueError)


@dataclass(frozen=True, eq=False)
class Export:
    recognises: Callable[[Fields], bool]
    read: Callable[[Iterable[Fields], File], Iterable[Conversation]]
    # Whether a record is a whole conversation, rather than one message.
    whole: bool = False


def one_per_record(
    recognises: Callable[[Fields], bool],
    convert: Callable[[Fields, File], list[Conversation]],
    id_of: Callable[[Fields], object] = lambda record: None,
) -> Export:
    def read(records: Iterable[Fields], file: File) -> Iterator[Conversation]:
        for record in records:
            try:
                conversations = convert(record, file)
                for conversation in conversations:
                    conversation.export_id = short_name(id_of(record))
            except InputError:
                raise
            except _DAMAGE:
                file.note("skipped-conversation")
                continue
            yield from conversations

    return Export(recognises, read, whole=True)


def gather(records: Iterable[Fields], convert: Callable[[Fields], Item | None], file: File) -> list[Item]:
    """Convert records that are single messages, keeping nothing else of them."""
    items = []
    for record in records:
        try:
            item = convert(record)
        except _DAMAGE:
            file.note("skipped-message")
            continue
        if item is not None:
            items.append(item)
            file.check_messages(len(items))
    return items


def shown_role(speaker: object, file: File) -> Role | None:
    """None for a hidden role, and also, with a notice, for one that we do not know."""
    role = role_of(speaker)
    if not role and str(speaker).lower() not in HIDDEN:
        file.note("skipped-message")
    return role


def text_of(value: object) -> str:
    """A field that should be text or missing."""
    if value is None or isinstance(value, str):
        return value or ""
    raise TypeError


def list_of(value: object) -> list[Any]:
    if value is None or isinstance(value, list):
        return value or []
    raise TypeError


def paragraphs(pieces: Iterable[str]) -> str:
    return "\n\n".join(piece for piece in pieces if piece.strip())
