"""Turns JSON records into conversations. Each record is recognised by its own fields."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from ...models import Conversation
from ..file import File
from . import character_ai, chatgpt, claude, deepseek, gemini, grok, messages, not_chats, replika, sillytavern
from .export import Export, Fields

# The most general shapes come last.
_EXPORTS = (
    deepseek.EXPORT,
    chatgpt.EXPORT,
    claude.EXPORT,
    grok.EXPORT,
    gemini.EXPORT,
    character_ai.EXPORT,
    character_ai.DUMP,
    character_ai.PAIRS,
    replika.EXPORT,
    sillytavern.EXPORT,
    messages.CONVERSATIONS,
    messages.MESSAGES,
)
_WRAPPER_DEPTH = 3
# A file whose first records are all unknown is not read to its end.
_PATIENCE = 50_000

_Found = tuple[tuple[Export, object], Fields]


def read_records(records: Iterable[tuple[Any, int]], file: File) -> Iterator[Conversation]:
    for (export, _), run in groupby(_recognised(records, file), key=itemgetter(0)):
        yield from export.read(map(itemgetter(1), run), file)


def _recognised(records: Iterable[tuple[Any, int]], file: File) -> Iterator[_Found]:
    """Records that belong together share a key: their export, and the list that they stood in."""
    last: Export | None = None
    strangers = unknown = last_group = 0
    what = not_chats.GENERAL
    for number, (value, group) in enumerate(records):
        if isinstance(value, dict) and (ours := not_chats.our_own(value)):
            raise file.no_chat(ours)
        found = list(_search(value, group, (number,)))
        # Loose messages among whole conversations are what is left of a damaged one.
        if found and not (last and last.whole and group == last_group > 0 and not found[0][0][0].whole):
            last = found[0][0][0]
            yield from found
        elif not last and unknown > _PATIENCE:
            break
        else:
            what = not_chats.describe(value) or what
            unknown += 1
            # An outer object that follows a list is the rest of that list's wrapper.
            strangers += bool(group or (last and not last_group))
        last_group = group
    if not last:
        raise file.no_chat(what)
    file.note("skipped-conversation" if last.whole else "skipped-message", strangers)


def _search(value: Any, group: object, path: tuple[object, ...]) -> Iterator[_Found]:
    """The record itself, or else the records inside a wrapper such as {"data": {"chats": [...]}}."""
    if isinstance(value, dict):
        for export in _EXPORTS:
            if export.recognises(value):
                yield (export, group), value
                return
    if len(path) > _WRAPPER_DEPTH:
        return
    if isinstance(value, dict):
        for key, inner in value.items():
            if isinstance(inner, dict | list):
                yield from _search(inner, group, (*path, key))
    elif isinstance(value, list):
        inside = [list(_search(item, path, (*path, number))) for number, item in enumerate(value)]
        found = [record for records in inside for record in records]
        yield from found
        if found and found[0][0][0].whole:
            # Its reader will count these as damaged.
            yield from ((found[0][0], {}) for records in inside if not records)
