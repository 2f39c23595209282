"""Simulated coders: the planted labels, with slips."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from random import Random
from typing import Any

from ...codebook import built_in_codebooks
from ...models.research import Command, GoldRow
from ..review.log import Log, logged
from .conversations import Planted

_MISSES = 0.12
_FALSE_MARKS = 0.01
_SKIPS = 0.05
_START = datetime(2026, 6, 1, 9, tzinfo=UTC)


def simulated_log(coder: str, sample: Sequence[Planted], seed: int) -> Log:
    random = Random(f"{seed} {coder}")
    log = Log()
    for book in built_in_codebooks():
        log.add_codebook(logged(book))
    for conversation, rows in sample:
        id = log.add_conversation(conversation.title, conversation.turns)
        for turn, row in enumerate(rows):
            for details in _actions(row, random):
                number = len(log.commands)
                stamp = {"id": f"{coder}-{seed}-{number}", "time": _START + timedelta(seconds=10 * number)}
                where = {"conversation": id, "turn": turn, "codebooks": list(log.codebooks)}
                log.append(
                    Command.model_validate({"coder": coder, "blind": True, **stamp, **where, **details})
                )
    return log


def _actions(row: GoldRow, random: Random) -> Iterator[dict[str, Any]]:
    if random.random() < _SKIPS:
        return
    for passage in row.passages:
        if random.random() >= _MISSES:
            yield {"action": "add", **passage.model_dump()}
    for code in row.absent:
        if random.random() < _FALSE_MARKS:
            yield {"action": "add", "code": code, "start": 0, "end": len(row.text)}
    yield {"action": "finish"}
