"""Brings a report into line with the person's corrections."""

from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass

from ..calibration.merge import merge
from ..models import ConversationReport, CrisisSign, Finding, Report
from ..models.llm import Coverage
from ..pipeline import Progress, Settings, blank_report, cautions, read_conversation, settle, swap_speakers
from .layout import Layout


@dataclass(frozen=True)
class Version:
    """A conversation, and how it is cut."""

    conversation: ConversationReport
    layout: Layout


def reread(
    report: Report, changes: Mapping[int, tuple[Layout, list[Version]]], settings: Settings
) -> Generator[Progress, None, Report]:
    """`changes` has each new layout with the earlier versions, the one in `report` first.

    The result is a copy, so that cancelling leaves the report whole.
    """
    report = report.model_copy(update={"conversations": list(report.conversations)})
    total, messages = sum(len(layout.cuts) for layout, _ in changes.values()), 0
    stale = {(each.id, index) for index in changes for each in cautions(report.conversations[index], index)}
    report.notices = [each for each in report.notices if (each.id, each.conversation) not in stale]
    for number, (index, (layout, earlier)) in enumerate(changes.items()):
        conversation = report.conversations[index] = _blank(layout, earlier[-1])
        for done in read_conversation(conversation, settings):
            yield Progress(number, messages + done, (messages + done) / total)
        messages += len(conversation.turns)
        for version in earlier:
            take_over(conversation, version.conversation, _unchanged(version.layout, layout), settings)
        carry_coverage(report, index, _unchanged(earlier[0].layout, layout))
        report.notices += cautions(conversation, index)
    return report


def _blank(layout: Layout, earlier: Version) -> ConversationReport:
    as_read = layout.as_read
    named = as_read if layout.swapped == as_read.speakers.swapped else swap_speakers(as_read)

    def moved(sign: CrisisSign) -> CrisisSign:
        return sign.model_copy(update={"turn": layout.turn_at(earlier.layout.cuts[sign.turn].start)})

    left_out = [
        each.model_copy(update={"signs": [moved(sign) for sign in each.signs]})
        for each in earlier.conversation.left_out
    ]
    return blank_report(named.model_copy(update={"turns": layout.turns(), "left_out": left_out}))


def _unchanged(before: Layout, after: Layout) -> dict[int, int]:
    """The new number of each message that has the same words and speaker."""
    numbers = {cut: turn for turn, cut in enumerate(after.cuts)}
    return {turn: numbers[cut] for turn, cut in enumerate(before.cuts) if cut in numbers}


def take_over(
    conversation: ConversationReport,
    earlier: ConversationReport,
    turns: Mapping[int, int],
    settings: Settings,
) -> None:
    """Keep what the slower readers found in the messages that are as they were."""
    rerun = {reader.info.name for reader in settings.readers}
    conversation.findings = merge([*conversation.findings, *_moved(earlier, turns, rerun)], settings.codes)
    conversation.crisis += [
        sign.model_copy(update={"turn": turns[sign.turn]})
        for sign in earlier.crisis
        if sign.turn in turns and sign.source not in ("rules", "finding")
    ]
    whole = len(turns) == len(conversation.turns)
    readers = {reader.name: reader for reader in conversation.readers}
    for reader in earlier.readers:
        if reader.name not in readers or not readers[reader.name].finished:
            readers[reader.name] = reader.model_copy(update={"finished": reader.finished and whole})
    conversation.readers = list(readers.values())
    settle(conversation, settings)


def _moved(earlier: ConversationReport, turns: Mapping[int, int], rerun: set[str]) -> Iterator[Finding]:
    for finding in earlier.findings:
        if finding.turn in turns and not rerun.issuperset(finding.readers):
            yield finding.model_copy(update={"turn": turns[finding.turn], "corroborated": False})


def carry_coverage(report: Report, index: int, turns: Mapping[int, int]) -> None:
    """A language model has not read a changed message, and its notices count messages as they were."""

    def moved(record: Coverage) -> Coverage:
        sent = {turns[turn] for turn in record.sent if turn in turns}
        read = {turns[turn]: spans for turn, spans in record.read.items() if turn in turns}
        return record.model_copy(update={"sent": sent, "read": read})

    records = [moved(each) if each.conversation == index else each for each in report.coverage]
    report.coverage = [each for each in records if each.conversation != index or each.sent]
    report.notices = [
        each for each in report.notices if each.conversation != index or not each.id.startswith("claude-")
    ]
