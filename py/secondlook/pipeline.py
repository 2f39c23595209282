"""Runs the stages in order. Long work is a generator, so callers can show progress and cancel."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from io import SEEK_END
from typing import TypeVar

from . import calibration, intake, record, safety
from .codebook import Codes, load_codes
from .models import (
    Conversation,
    ConversationReport,
    InputError,
    LeftOut,
    Notice,
    ReaderInfo,
    Report,
    Speakers,
    Turn,
)
from .readers import Reader, Reading
from .readers.rules import RulesReader
from .readers.unread import unread_notices, unread_turns
from .signals import find_signals
from .text.language import set_languages

Step = TypeVar("Step")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Settings:
    codes: Codes = field(default_factory=load_codes)
    readers: Sequence[Reader] = (RulesReader(),)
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
    typed: Sequence[str] = (),
) -> Generator[Progress, None, Report]:
    report = Report()
    size = max(1, sum(source.stream.seek(0, SEEK_END) for source in sources))
    for source in sources:
        source.stream.seek(0)
    messages, reached, places = 0, 0.0, dict[str, int]()
    for item in read_or_refuse(sources, password):
        if isinstance(item, Notice):
            report.notices.append(item)
            continue
        conversation = blank_report(swap_speakers(item) if swap else item)
        share = max(0.0, min(1.0, _position(sources) / size) - reached)
        for done in read_conversation(conversation, settings):
            fraction = reached + share * done / len(conversation.turns)
            yield Progress(len(report.conversations), messages + done, fraction)
        messages, reached = messages + len(conversation.turns), reached + share
        # A later version takes the place of the earlier one.
        at = len(report.conversations)
        at = places.setdefault(conversation.export_id, at) if conversation.export_id else at
        report.conversations[at : at + 1] = [conversation]
    left_out: dict[int, list[LeftOut]] = {}
    for _ in safety.find_left_out(sources, lambda: report.conversations, password, into=left_out):
        yield Progress(len(report.conversations), messages, reached)
    for index, conversation in enumerate(report.conversations):
        conversation.left_out = left_out.get(index, []) + safety.typed_in(conversation, typed)
        if conversation.left_out:
            conversation.crisis += [sign for each in conversation.left_out for sign in each.signs]
            settle(conversation, settings)
        report.notices += cautions(conversation, index)
    return report


def read_or_refuse(sources: Sequence[intake.Source], password: str | None) -> Iterator[Conversation | Notice]:
    """What intake yields. Input that it refuses is still searched for a statement of risk."""
    try:
        yield from intake.read_sources(sources, password=password)
    except InputError as refusal:
        raise safety.with_help(refusal, sources, password) from None


def _position(sources: Sequence[intake.Source]) -> int:
    return sum(source.stream.tell() for source in sources)


def cautions(conversation: ConversationReport, index: int) -> list[Notice]:
    notices = safety.sign_notices(conversation) + intake.cautions(conversation)
    notices += unread_notices(unread_turns(conversation).values())
    return [notice.model_copy(update={"conversation": index}) for notice in notices]


def blank_report(conversation: Conversation) -> ConversationReport:
    return ConversationReport(**{name: getattr(conversation, name) for name in Conversation.model_fields})


def read_conversation(conversation: ConversationReport, settings: Settings) -> Generator[int, None, None]:
    """Fill in a blank report, yielding the number of turns read so far."""
    set_languages(conversation.turns)
    conversation.crisis = safety.find_all_signs(conversation)
    for number, reader in enumerate(settings.readers):
        readings = []
        for reading in reader.read(conversation, settings.codes):
            readings.append(reading)
            yield (number * len(conversation.turns) + reading.turns_read) // len(settings.readers)
        take_in(conversation, reader.info, readings, settings)
    settle(conversation, settings)


def analyze_conversation(conversation: Conversation, settings: Settings) -> ConversationReport:
    report = blank_report(conversation)
    finish(read_conversation(report, settings))
    return report


def take_in(
    conversation: ConversationReport, reader: ReaderInfo, readings: Sequence[Reading], settings: Settings
) -> None:
    """Check what a reader proposes and add it. Call `settle` before the report is shown."""
    conversation.readers = [*(each for each in conversation.readers if each.name != reader.name), reader]
    candidates = (candidate for reading in readings for candidate in reading.candidates)
    calibration.add_candidates(
        conversation, candidates, settings.codes, include_uncertain=settings.include_uncertain
    )
    conversation.doubts.update(doubt for reading in readings for doubt in reading.doubts)
    record.add_events(conversation, (event for reading in readings for event in reading.events))
    safety.add_signs(conversation, (sign for reading in readings for sign in reading.signs), reader)


def settle(conversation: ConversationReport, settings: Settings) -> None:
    """Bring up to date everything that depends on findings and signs."""
    safety.add_signs_of_findings(conversation, settings.codes)
    safety.reassess(conversation)
    if conversation.in_crisis:
        for finding in conversation.findings:
            if any(reader.writes_prose for reader in conversation.readers_of(finding)):
                finding.reasoning = settings.codes[finding.code].why
    conversation.signals = find_signals(conversation, settings.codes, settings.zone)


def swap_speakers(conversation: Conversation) -> Conversation:
    names = conversation.speakers
    turns = [
        Turn(role="user" if turn.role == "assistant" else "assistant", text=turn.text, time=turn.time)
        for turn in conversation.turns
    ]
    speakers = Speakers(
        user=names.assistant, assistant=names.user, guessed=names.guessed, swapped=not names.swapped
    )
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
