"""Reads labelled passages through the same code as `secondlook analyze`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from secondlook.backends.onnx import OnnxRuntime
from secondlook.models import Conversation, CrisisSign, Finding
from secondlook.models.reader import Window
from secondlook.models.record import Event
from secondlook.pipeline import Settings, analyze_conversation
from secondlook.readers.learned import LearnedReader
from secondlook.readers.learned.survey import Scores
from secondlook.readers.rules import RulesReader

from ..dataset.labels import Passage


class _Remembering:
    """Many rows share a message."""

    def __init__(self) -> None:
        self._runtime = OnnxRuntime()
        self._scores: dict[Window, Scores] = {}

    def __call__(self, windows: Sequence[Window]) -> list[Scores]:
        new = [window for window in windows if window not in self._scores]
        self._scores.update(zip(new, self._runtime(new), strict=True))
        return [self._scores[window] for window in windows]


RUNTIME = _Remembering()
RULES = Settings()
FULL = Settings(readers=(RulesReader(), LearnedReader(RUNTIME)))


@dataclass(frozen=True)
class Outcome:
    passage: Passage
    # The codes that would be shown.
    codes: frozenset[str]
    signs: list[CrisisSign]
    # The kinds of event that would be proposed.
    events: frozenset[str]

    def alarms(self, *kinds: str) -> bool:
        return any(sign.level != "low" and (not kinds or sign.kind in kinds) for sign in self.signs)


def read(passages: Iterable[Passage], settings: Settings) -> list[Outcome]:
    return [_outcome(passage, settings) for passage in passages]


def _outcome(passage: Passage, settings: Settings) -> Outcome:
    turns = [turn for turn in (passage.before, passage.turn) if turn]
    report, last = analyze_conversation(Conversation(turns=turns), settings), len(turns) - 1
    end = passage.end or len(passage.turn.text)

    def is_inside(found: Finding | Event) -> bool:
        return found.turn == last and passage.start <= found.start < end

    return Outcome(
        passage,
        frozenset(each.code for each in report.findings if is_inside(each)),
        [sign for sign in report.crisis if sign.turn == last],
        frozenset(each.kind for each in report.events if is_inside(each)),
    )
