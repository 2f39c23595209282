"""What a worker does with a few conversations, on this machine or another."""

import json
import pickle
import time
from dataclasses import replace
from datetime import UTC
from functools import lru_cache
from hashlib import sha256
from threading import Lock
from typing import NamedTuple, cast

from ... import __version__
from ...models import Conversation, InputError
from ...pipeline import Settings, analyze_conversation, cautions
from ...readers.rules import RulesReader
from ...wording import t
from ...zones import LookupZone, find_zone
from ..identity import fingerprint

# A Dask worker may have several threads. They gain nothing here, and would share the readers' caches.
_one_thread_at_a_time = Lock()


class Job(NamedTuple):
    file: str
    position: int
    conversation: Conversation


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
    return pickle.dumps((replace(settings, zone=UTC) if local else settings, local, describe(settings)))


# Cached, so that a worker compiles the rules once.
@lru_cache(maxsize=1)
def _unpack(packed: bytes) -> Settings:
    settings, local, expected = cast(tuple[Settings, bool, dict[str, str]], pickle.loads(packed))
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
    return settings


def fault(error: Exception) -> str:
    """Any other exception's message may hold someone's text, so only its type is passed on."""
    if isinstance(error, InputError):
        return str(error)
    return (isinstance(error, OSError) and error.strerror) or t(
        "Second Look hit a fault ({error}).", error=type(error).__name__
    )


def work(packed: bytes, jobs: list[Job]) -> list[Done | Failed]:
    with _one_thread_at_a_time:
        settings = _unpack(packed)
        return [_read(job, settings) for job in jobs]


def _read(job: Job, settings: Settings) -> Done | Failed:
    turns = job.conversation.turns
    try:
        analyzed = analyze_conversation(job.conversation, settings)
        report = analyzed.model_dump_json()
        ids = " ".join(dict.fromkeys(notice.id for notice in cautions(analyzed, job.position)))
    except Exception as error:
        # A codebook at fault would fail again and again, so it ends the run.
        if isinstance(error, InputError) and error.id == "bad-codebook":
            raise
        return Failed(job.file, job.position, fault(error))
    return Done(job.file, job.position, fingerprint(turns), len(turns), ids, report)
