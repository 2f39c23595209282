"""Parses one file of a corpus, once, into chunks that any worker can analyse."""

import pickle
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path
from typing import NamedTuple, cast
from uuid import uuid4

from ...files import open_source
from ...intake import Source
from ...models import Conversation, InputError, LeftOut, Notice
from ...pipeline import finish, read_or_refuse
from ...safety import find_left_out
from ...wording import t
from ..review.log import HEAD_BYTES, is_log

# A chunk is what one worker gets at a time, and the most that it can lose to a kill.
_CHUNK_MESSAGES = 400
_CHUNK_CHARACTERS = 400_000
_GOLD_HEAD = b'{"version":1,"text":'

# A path for a worker that shares this machine's disk, and the bytes themselves for any other.
Content = Path | bytes
# By position in their file.
Conversations = dict[int, Conversation]


class Unparsed(NamedTuple):
    file: str
    # What messages call it.
    name: str
    content: Content
    size: int
    # The positions of the conversations that the run already holds.
    done: frozenset[int] = frozenset()
    password: str | None = None
    # Where its chunks wait, so that a big export is never held in memory.
    scratch: Path | None = None


class Chunk(NamedTuple):
    """Conversations, packed, so that whoever passes them on need not open them."""

    file: str
    content: Content
    # The positions to analyse, each with the text that was left out near it.
    wanted: dict[int, list[LeftOut]]

    def conversations(self) -> Iterator[tuple[int, Conversation]]:
        held = _opened(self.content)
        for position, left_out in self.wanted.items():
            held[position].left_out = left_out
            yield position, held[position]


class Note(NamedTuple):
    id: str
    message: str
    failed: bool


class Parsed(NamedTuple):
    file: str
    notes: list[Note]
    # The number of its conversations, or None if it could not be parsed to its end.
    holds: int | None
    chunks: list[Chunk]


def fault(error: Exception) -> str:
    """Any other exception's message may hold someone's text, so only its type is passed on."""
    if isinstance(error, InputError):
        return str(error)
    return (isinstance(error, OSError) and error.strerror) or t(
        "Second Look hit a fault ({error}).", error=type(error).__name__
    )


def failure(error: Exception) -> Note:
    return Note(error.id if isinstance(error, InputError) else "failed", fault(error), True)


def as_bytes(content: Content) -> bytes:
    return content.read_bytes() if isinstance(content, Path) else content


def parse(job: Unparsed) -> Parsed:
    notes: list[Note] = []
    left_out: dict[int, list[LeftOut]] = {}
    try:
        with ExitStack() as stack:
            source = _source(job, stack)
            groups = _grouped(_conversations(source, job.password, notes))
            packs = [(list(group), _packed(group, job.scratch)) for group in groups]

            def again() -> Iterator[Conversation]:
                return (each for _, content in packs for each in _opened(content).values())

            finish(find_left_out([source], again, job.password, into=left_out))
    except Exception as error:
        return Parsed(job.file, [failure(error)], None, [])
    chunks = [
        Chunk(job.file, content, wanted)
        for positions, content in packs
        if (wanted := {at: left_out.get(at, []) for at in positions if at not in job.done})
    ]
    holds = None if any(note.failed for note in notes) else sum(len(positions) for positions, _ in packs)
    return Parsed(job.file, notes, holds, chunks)


def _source(job: Unparsed, stack: ExitStack) -> Source:
    content = job.content
    source = open_source(content, stack) if isinstance(content, Path) else Source(job.name, BytesIO(content))
    head = source.stream.read(HEAD_BYTES)
    if is_log(head) or head.startswith(_GOLD_HEAD):
        raise InputError(t("It holds labels, not an export."), "labels")
    source.stream.seek(0)
    return source


def _conversations(source: Source, password: str | None, notes: list[Note]) -> Iterator[Conversation]:
    """Those that come before a fault are kept."""
    try:
        for item in read_or_refuse([source], password):
            if isinstance(item, Notice):
                notes.append(Note(item.id, item.message, False))
            else:
                yield item
    except Exception as error:
        notes.append(failure(error))


def _grouped(conversations: Iterable[Conversation]) -> Iterator[Conversations]:
    group: Conversations = {}
    fullness = 0.0
    for position, conversation in enumerate(conversations):
        group[position], turns = conversation, conversation.turns
        fullness += max(
            len(turns) / _CHUNK_MESSAGES, sum(len(turn.text) for turn in turns) / _CHUNK_CHARACTERS
        )
        if fullness >= 1:
            yield group
            group, fullness = {}, 0.0
    if group:
        yield group


def _packed(group: Conversations, scratch: Path | None) -> Content:
    packed = zlib.compress(pickle.dumps(group), 1)
    if scratch is None:
        return packed
    path = scratch / uuid4().hex
    path.write_bytes(packed)
    return path


def _opened(content: Content) -> Conversations:
    return cast(Conversations, pickle.loads(zlib.decompress(as_bytes(content))))
