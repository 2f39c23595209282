"""What a worker does with a few files or conversations, on this machine or another."""

import json
import pickle
import time
import zlib
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC
from functools import lru_cache
from hashlib import sha256
from threading import Lock
from typing import NamedTuple

from ... import __version__
from ...models import Conversation, InputError
from ...pipeline import Settings, analyze_conversation, cautions
from ...readers.rules import RulesReader
from ...wording import current_language, speaking, t
from ...wording.catalogue import languages
from ...zones import LookupZone, find_zone
from ..identity import fingerprint
from .parsing import Chunk, Parsed, Unparsed, fault, parse

# A Dask worker may have several threads. They gain nothing here, and would share the readers' caches.
_one_thread_at_a_time = Lock()


class Done(NamedTuple):
    file: str
    position: int
    fingerprint: str
    messages: int
    cautions: str
    report: str


class Failed(NamedTuple):
    file: str
    position: int
    reason: str


Job = Unparsed | Chunk
Result = Parsed | Done | Failed


def digest(value: object) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()[:12]


def describe(settings: Settings) -> dict[str, str]:
    """Everything besides the input that decides what a run finds."""
    local = isinstance(settings.zone, LookupZone)
    return {
        "version": __version__,
        "codebooks": digest([(code.model_dump(), code.words) for code in settings.codes.values()]),
        "readers": ", ".join(f"{each.info.name} {each.info.version}".strip() for each in settings.readers),
        "--rules-only": "on" if [each.info for each in settings.readers] == [RulesReader.info] else "off",
        "--include-uncertain": "on" if settings.include_uncertain else "off",
        "--zone": f"local ({time.tzname[0]}, {-time.timezone / 3600:+g} h)" if local else str(settings.zone),
    }


def pack(settings: Settings) -> bytes:
    # A local zone cannot be pickled. The worker looks up its own, which has to be the same.
    local = isinstance(settings.zone, LookupZone)
    sent = replace(settings, zone=UTC) if local else settings
    return zlib.compress(pickle.dumps((sent, local, describe(settings), current_language())))


# Cached, so that a worker compiles the rules once.
@lru_cache(maxsize=1)
def _unpack(packed: bytes) -> tuple[Settings, str]:
    settings, local, expected, language = pickle.loads(zlib.decompress(packed))
    if local:
        settings = replace(settings, zone=find_zone(None))
    if differing := [key for key, value in describe(settings).items() if expected.get(key) != value]:
        raise InputError(
            t(
                "A worker differs from this machine in {differing}. Install the same Second Look "
                "everywhere, and name a --zone.",
                differing=differing[0],
            ),
            "other-settings",
        )
    return settings, language if language in languages() else current_language()


def work(packed: bytes, jobs: list[Job], only_parse: bool = False) -> list[Result]:
    with _one_thread_at_a_time:
        settings, language = _unpack(packed)
        with speaking(language):
            return [result for job in jobs for result in _do(job, settings, only_parse)]


def _do(job: Job, settings: Settings, only_parse: bool) -> Iterator[Result]:
    """A small file is analysed where it was parsed. A big one's chunks go back, for all workers to share."""
    if isinstance(job, Unparsed):
        parsed = parse(job)
        if only_parse or len(parsed.chunks) != 1:
            yield parsed
            return
        yield parsed._replace(chunks=[])
        job = parsed.chunks[0]
    for position, conversation in job.conversations():
        yield _read(job.file, position, conversation, settings)


def _read(file: str, position: int, conversation: Conversation, settings: Settings) -> Done | Failed:
    try:
        analyzed = analyze_conversation(conversation, settings)
        report = analyzed.model_dump_json()
        ids = " ".join(dict.fromkeys(notice.id for notice in cautions(analyzed, position)))
    except Exception as error:
        # A codebook at fault would fail again and again, so it ends the run.
        if isinstance(error, InputError) and error.id == "bad-codebook":
            raise
        return Failed(file, position, fault(error))
    return Done(file, position, fingerprint(conversation.turns), len(conversation.turns), ids, report)
