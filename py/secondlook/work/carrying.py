"""Keeps what the slower readers found, in the messages that a new version of a conversation still has."""

from collections import deque
from collections.abc import Iterable, Mapping
from typing import TypeVar

from ..calibration.merge import merge
from ..models import Conversation, ConversationReport, CrisisSign, Finding, ReaderInfo, Report
from ..models.record import Event
from ..pipeline import Settings, settle

OnTurn = TypeVar("OnTurn", Finding, CrisisSign, Event)
# The sources of the signs that are worked out afresh at every reading.
RECOMPUTED = {"rules", "finding"}


def same_turns(earlier: Conversation, later: Conversation) -> dict[int, int]:
    """The new number of each message that has the same words, time and speaker."""
    numbers: dict[object, deque[int]] = {}
    for number, turn in enumerate(later.turns):
        numbers.setdefault((turn.role, turn.text, turn.time), deque()).append(number)
    return {
        number: alike.popleft()
        for number, turn in enumerate(earlier.turns)
        if (alike := numbers.get((turn.role, turn.text, turn.time)))
    }


def take_over(
    conversation: ConversationReport, earlier: ConversationReport, settings: Settings, *, device: bool = True
) -> None:
    """Without `device`, only what a language model found is kept, which cannot be had again for free."""
    turns, rerun = same_turns(earlier, conversation), {reader.info.name for reader in settings.readers}

    def stays(reader: ReaderInfo) -> bool:
        return reader.name not in rerun and (device or reader.writes_prose)

    findings = _moved((each for each in earlier.findings if any(map(stays, earlier.readers_of(each)))), turns)
    for finding in findings:
        finding.corroborated = False
    conversation.findings = merge([*conversation.findings, *findings], settings.codes)
    sources = RECOMPUTED if device else RECOMPUTED | {"classifier"}
    conversation.crisis += _moved((sign for sign in earlier.crisis if sign.source not in sources), turns)
    if device:
        events = {
            (e.turn, e.start, e.kind): e for e in [*_moved(earlier.events, turns), *conversation.events]
        }
        conversation.events = [events[key] for key in sorted(events)]
    readers = {reader.name: reader for reader in conversation.readers}
    for reader in filter(stays, earlier.readers):
        read = {turns[turn] for turn in _read_by(reader, earlier) if turn in turns}
        read |= _read_by(readers[reader.name], conversation) if reader.name in readers else set()
        unread = tuple(turn for turn in range(len(conversation.turns)) if turn not in read)
        readers[reader.name] = reader.model_copy(
            update={"finished": not unread, "unread": unread if read else ()}
        )
    conversation.readers = list(readers.values())
    settle(conversation, settings)


def _moved(items: Iterable[OnTurn], turns: Mapping[int, int]) -> list[OnTurn]:
    return [each.model_copy(update={"turn": turns[each.turn]}) for each in items if each.turn in turns]


def _read_by(reader: ReaderInfo, conversation: Conversation) -> set[int]:
    return (
        set(range(len(conversation.turns))) - set(reader.unread)
        if reader.finished or reader.unread
        else set()
    )


def carry_coverage(report: Report, earlier: Report, indexes: Mapping[int, int]) -> None:
    """Move the record of a language model's read to these conversations' new indexes and turns."""
    new = set(indexes.values())
    report.coverage = [record for record in report.coverage if record.conversation not in new]
    report.notices = [
        n for n in report.notices if n.conversation not in new or not n.id.startswith("claude-")
    ]
    for record in earlier.coverage:
        if (index := indexes.get(record.conversation)) is None:
            continue
        before, after = earlier.conversations[record.conversation], report.conversations[index]
        turns = same_turns(before, after)
        read = {turns[turn]: list(spans) for turn, spans in record.read.items() if turn in turns}
        if sent := {turns[turn] for turn in record.sent if turn in turns}:
            report.coverage.append(
                record.model_copy(update={"conversation": index, "sent": sent, "read": read})
            )
        # Its notices count the messages as they were.
        if before.turns == after.turns:
            report.notices += [
                notice.model_copy(update={"conversation": index})
                for notice in earlier.notices
                if notice.conversation == record.conversation and notice.id.startswith("claude-")
            ]
