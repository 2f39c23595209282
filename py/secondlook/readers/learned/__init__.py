"""The learned reader: one fine-tuned encoder, which docs/model-card.md describes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from ...codebook import Codes
from ...lang.profiles import encoder_languages
from ...models import Conversation, ReaderInfo
from ..protocol import Reading
from .heads import Head, load_heads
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
    doubts: bool = False
    # A lab's own heads, whose scores the runtime adds to ours, and a hash of them.
    trained: Mapping[str, Head] = field(default_factory=dict)
    trained_version: str = ""

    @property
    def info(self) -> ReaderInfo:
        info = learned_info()
        return info.model_copy(update={"version": f"{info.version}+{self.trained_version}".rstrip("+")})

    def read(self, conversation: Conversation, codes: Codes) -> Iterator[Reading]:
        codes = {} if self.signs_only else codes
        survey = Survey([conversation], codes, trained=self.trained, doubts=self.doubts)
        for found in survey.run(self.runtime):
            yield from (reading for _, reading in found)
            yield Reading(survey.read)
        yield Reading(len(conversation.turns))
