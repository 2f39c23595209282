"""The learned reader: one fine-tuned encoder, which docs/model-card.md describes."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...codebook import Codes
from ...lang.profiles import encoder_languages
from ...models import Conversation, ReaderInfo
from ..protocol import Reading
from .heads import load_heads
from .marks import NAME
from .survey import Runtime, Survey


def learned_info() -> ReaderInfo:
    return ReaderInfo(
        name=NAME,
        version=load_heads().version,
        languages=encoder_languages(),
        writes_prose=False,
        highest_level="medium",
    )


@dataclass(frozen=True)
class LearnedReader:
    """For a host that can wait for its runtime. The page cannot, and drives a `Survey` itself."""

    runtime: Runtime
    signs_only: bool = False

    @property
    def info(self) -> ReaderInfo:
        return learned_info()

    def read(self, conversation: Conversation, codes: Codes) -> Iterator[Reading]:
        survey = Survey([conversation], {} if self.signs_only else codes)
        for found in survey.run(self.runtime):
            yield from (reading for _, reading in found)
            yield Reading(survey.read)
        yield Reading(len(conversation.turns))
