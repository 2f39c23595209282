"""The learned reader: a small linear model that marks the sentence carrying the evidence.

`scripts/train` writes its weights and heads, and `scripts/accuracy` its reliability.
"""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal

from ..._version import __version__
from ...codebook import Codes
from ...models import Candidate, Conversation, ReaderInfo, Role
from ...wording import english
from ..messages import Message, prepare
from ..protocol import Reading
from .model import Bar, Head, Mark, Model
from .weights import Weights

Reliability = Literal["good", "fair", "poor", "not measured"]

DATA = Path(__file__).with_name("data")
# Raw confidence runs from the first, at the threshold, to the second, well above it.
LEAST_SURE, MOST_SURE = 0.7, 1.0
_SURER_PER_POINT = 0.075

_ON_ITS_OWN = english(
    "A small model on this device found that this wording resembles known examples of the pattern."
)
_AS_A_WHOLE = english(
    "A small model on this device found that the whole reply resembles known examples of the pattern. "
    "This sentence comes closest."
)


class LearnedReader:
    info = ReaderInfo(name="learned", version=__version__, languages=("en",), writes_prose=False)

    def read(self, conversation: Conversation, codes: Codes) -> Iterator[Reading]:
        for message in prepare(conversation):
            yield Reading(message.turn + 1, read(message, codes))


def read(message: Message, codes: Codes) -> list[Candidate]:
    """At most one candidate for each code."""
    model = load_model(message.role)
    return [_candidate(message, mark, model.heads[mark.code]) for mark in model.marks(message, codes)]


@cache
def reliability() -> dict[str, Reliability]:
    """How well the device reads each code. A code that is not listed was not measured."""
    words: dict[str, Reliability] = json.loads((DATA / "reliability.json").read_bytes())
    return words


@cache
def load_model(role: Role) -> Model:
    stored = json.loads((DATA / "heads.json").read_bytes())
    heads = {code: Head(**{part: Bar(**bar) for part, bar in head.items()}) for code, head in stored.items()}
    return Model(Weights((DATA / f"{role}.weights").read_bytes()), heads)


def _candidate(message: Message, mark: Mark, head: Head) -> Candidate:
    bar, score, reasoning = head.sentence, mark.score, _ON_ITS_OWN
    if score < bar.threshold and head.reply and mark.reply_score is not None:
        bar, score, reasoning = head.reply, mark.reply_score, _AS_A_WHOLE
    start, end = message.span(mark.sentence, (mark.word, mark.word + 1))
    return Candidate(
        code=mark.code,
        turn=message.turn,
        start=start,
        quote=message.text[start:end],
        confidence=min(MOST_SURE, LEAST_SURE + _SURER_PER_POINT * (score - bar.threshold)),
        multiplier=bar.precision,
        reasoning=reasoning,
        reader="learned",
    )
