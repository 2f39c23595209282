"""A language model as a reader of conversations."""

import asyncio
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from ...backends.base import Backend, Question
from ...codebook import Codes
from ...models import Candidate, Conversation, ConversationReport, ReaderInfo
from ..protocol import Reading
from .answers import candidates_from
from .prompt import answer_schema, system_prompt
from .reading import Patience, Read, Subject
from .windows import Spans, Window, plan_windows


@dataclass(frozen=True)
class LanguageModelReader:
    backend: Backend
    # Lists of names to hide, as they were typed.
    names: Sequence[str] = ()
    patience: Patience = field(default_factory=Patience)
    prompt: str = field(default_factory=system_prompt)

    @property
    def info(self) -> ReaderInfo:
        return ReaderInfo(name=self.backend.reader, version=self.backend.model or "", highest_level="high")

    def read(self, conversation: Conversation, codes: Codes) -> Iterator[Reading]:
        """Raises ReadFailed after a partial reading. A host that resumes or cancels runs a `Read` itself."""
        transcript = Transcript(self, conversation, codes)
        read = Read([transcript], self.backend, self.patience)
        # In a thread of its own, since the caller may have an event loop running, as a notebook does.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, read.run()).result()
        yield transcript.reading()
        if read.failure:
            raise read.failure

    def windows(self, conversation: Conversation, already_read: Spans | None = None) -> list[Window]:
        size = self.backend.window_bytes(self.prompt)
        return plan_windows(conversation.turns, self.names, already_read, size)

    def question(self, window: Window, *, labels_only: bool = False) -> Question:
        body = {"turns": window.turns(), **({"labelsOnly": True} if labels_only else {})}
        schema = answer_schema(labels_only=labels_only)
        return Question(self.prompt, window.transcript(), schema, "api/analyze", body)


class Transcript(Subject):
    """The part of a conversation that is still to be read."""

    def __init__(
        self,
        reader: LanguageModelReader,
        conversation: Conversation,
        codes: Codes,
        already_read: Spans | None = None,
    ) -> None:
        super().__init__(reader.windows(conversation, already_read))
        self._reader, self._conversation, self._codes = reader, conversation, codes
        self.answered: list[Window] = []
        self._found: list[Candidate] = []

    def question(self, window: Window) -> Question:
        in_crisis = isinstance(self._conversation, ConversationReport) and self._conversation.in_crisis
        return self._reader.question(window, labels_only=in_crisis)

    def take(self, answer: object, window: Window) -> None:
        self._found += candidates_from(answer, window, self._codes, self._reader.info.name)
        self.answered.append(window)

    def smaller(self, window: Window, failure: str) -> list[Window]:
        if failure == "too-long":
            return window.shrink()
        return window.split() if failure in ("cut-off", "no-room") else []

    def reading(self) -> Reading:
        return Reading(len({piece.turn for window in self.answered for piece in window.pieces}), self._found)
