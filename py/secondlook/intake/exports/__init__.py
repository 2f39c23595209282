"""Turns JSON records into conversations. Each record is recognised by its own fields."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from ...models import Conversation
from .. import our_own
from ..file import File
from . import (
    character_ai,
    chatgpt,
    claude,
    deepseek,
    gemini,
    grok,
    messages,
    not_chats,
    replika,
    sillytavern,
    telegram,
)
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
    telegram.EXPORT,
    messages.CONVERSATIONS,
    messages.MESSAGES,
)
_WRAPPER_DEPTH = 3
# A file with this many unknown records and no known one is not read to its end.
_PATIENCE = 50_000


class _Found(NamedTuple):
    export: Export
    # The list that it stood in. Messages of one list are read together.
    group: object
    record: Fields


def read_records(records: Iterable[tuple[Any, int]], file: File) -> Iterator[Conversation]:
    for (export, _), run in groupby(_recognised(records, file), key=itemgetter(0, 1)):
        yield from export.read((found.record for found in run), file)


def _recognised(records: Iterable[tuple[Any, int]], file: File) -> Iterator[_Found]:
    last: Export | None = None
    strangers = unknown = last_group = 0
    what = not_chats.general()
    for number, (value, group) in enumerate(records):
        if isinstance(value, dict) and (ours := our_own.in_record(value)):
            raise file.no_chat(ours)
        found = list(_search(value, group, (number,)))
        # Loose messages in or after a list of conversations are the remains of a damaged one, or other data.
        among_whole = last and last.whole and last_group and group in (0, last_group)
        if found and (found[0].export.whole or not among_whole):
            last = found[0].export
            yield from found
        elif unknown > _PATIENCE * (20 if last else 1):
            file.note("cut-off")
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
                yield _Found(export, group, value)
                return
    if len(path) > _WRAPPER_DEPTH:
        return
    if isinstance(value, dict):
        keys = ["conversations"] if value.get("conversations") else value
        for key in keys:
            if isinstance(value[key], dict | list):
                yield from _search(value[key], group, (*path, key))
    elif isinstance(value, list):
        yield from _search_list(value, path)


def _search_list(items: list[Any], path: tuple[object, ...]) -> Iterator[_Found]:
    first: _Found | None = None
    unknown = 0
    for number, item in enumerate(items):
        found = list(_search(item, path, (*path, number)))
        first = first or next(iter(found), None)
        unknown += not found
        yield from found
    if first and first.export.whole:
        # Its reader will count these as damaged.
        yield from [first._replace(record={})] * unknown
