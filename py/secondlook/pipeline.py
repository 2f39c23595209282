"""Runs the stages in order. Long work is a generator, so callers can show progress and cancel."""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from io import SEEK_END
from typing import TypeVar

from . import calibration, intake, safety
from .codebook import Codes, load_codes
from .models import Candidate, Conversation, ConversationReport, Notice, Report, Speakers, Turn
from .readers import read_on_device
from .signals import find_signals

Step = TypeVar("Step")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Settings:
    codes: Codes = field(default_factory=load_codes)
    rules_only: bool = False
    include_uncertain: bool = False
    zone: tzinfo = UTC


@dataclass(frozen=True)
class Progress:
    conversations: int
    messages: int
    # An estimate from 0 to 1 that never falls.
    fraction: float


def analyze_sources(
    sources: Sequence[intake.Source],
    settings: Settings,
    *,
    password: str | None = None,
    swap: bool = False,
) -> Generator[Progress, None, Report]:
    report = Report()
    size = max(1, sum(source.stream.seek(0, SEEK_END) for source in sources))
    for source in sources:
        source.stream.seek(0)
    messages, reached = 0, 0.0
    for item in intake.read_sources(sources, password=password):
        if isinstance(item, Notice):
            report.notices.append(item)
            continue
        conversation = blank_report(swap_speakers(item) if swap else item)
        share = max(0.0, min(1.0, _position(sources) / size) - reached)
        for done in read_conversation(conversation, settings):
            fraction = reached + share * done / len(conversation.turns)
            yield Progress(len(report.conversations), messages + done, fraction)
        messages, reached = messages + len(conversation.turns), reached + share
        report.notices += cautions(conversation, len(report.conversations))
        report.conversations.append(conversation)
    return report


def _position(sources: Sequence[intake.Source]) -> int:
    return sum(source.stream.tell() for source in sources)


def cautions(conversation: Conversation, index: int) -> list[Notice]:
    return [notice.model_copy(update={"conversation": index}) for notice in intake.cautions(conversation)]


def blank_report(conversation: Conversation) -> ConversationReport:
    return ConversationReport(**{name: getattr(conversation, name) for name in Conversation.model_fields})


def read_conversation(conversation: ConversationReport, settings: Settings) -> Generator[int, None, None]:
    """Fill in a blank report, yielding the number of turns read so far."""
    conversation.crisis = safety.find_signs(
        conversation.turns, speakers_guessed=conversation.speakers.guessed
    )
    candidates: list[Candidate] = []
    for done, found in enumerate(
        read_on_device(conversation, settings.codes, rules_only=settings.rules_only), 1
    ):
        candidates += found
        yield done
    add_reading(conversation, candidates, settings)


def analyze_conversation(conversation: Conversation, settings: Settings) -> ConversationReport:
    report = blank_report(conversation)
    finish(read_conversation(report, settings))
    return report


def add_reading(
    conversation: ConversationReport, candidates: Iterable[Candidate], settings: Settings
) -> None:
    """Take in any reader's candidates, and bring everything that depends on findings up to date."""
    calibration.add_candidates(
        conversation, candidates, settings.codes, include_uncertain=settings.include_uncertain
    )
    safety.reassess(conversation)
    conversation.signals = find_signals(conversation, settings.zone)


def swap_speakers(conversation: Conversation) -> Conversation:
    names = conversation.speakers
    turns = [
        Turn(role="user" if turn.role == "assistant" else "assistant", text=turn.text, time=turn.time)
        for turn in conversation.turns
    ]
    speakers = Speakers(user=names.assistant, assistant=names.user, guessed=names.guessed)
    return conversation.model_copy(update={"turns": turns, "speakers": speakers})


def finish(steps: Generator[Step, None, Result], on_step: Callable[[Step], object] | None = None) -> Result:
    """Run a generator to its end and return its result."""
    while True:
        try:
            step = next(steps)
        except StopIteration as end:
            result: Result = end.value
            return result
        if on_step:
            on_step(step)
