"""Saved work: a report and what the person added to it, as one versioned JSON file."""

import re
from typing import BinaryIO

from pydantic import ValidationError

from ..codebook import Codes
from ..models import ConversationReport, Finding, InputError, Report, Turn
from ..models.llm import Coverage
from ..models.record import Event
from ..models.saved import SavedWork, SavedWorkV1
from ..wording import deferred
from ..work.anchors import Anchors, MessageIds
from ..work.fold import fold
from .migration import migrated

_OPENING = re.compile(
    rb'(?:\xef\xbb\xbf)?\s*\{\s*"format"\s*:\s*"secondlook-work"(?:\s*,\s*"version"\s*:\s*(\d+))?'
)
_DAMAGED = deferred(
    "This file of saved work is damaged. Choose the original export or paste the conversation again."
)
_NEWER = deferred(
    "This work was saved by a newer Second Look. Reload the page while online, then open it again."
)


def is_saved_work(stream: BinaryIO) -> bool:
    opening = stream.read(200)
    stream.seek(0)
    return bool(_OPENING.match(opening))


def open_work(content: bytes, codes: Codes) -> SavedWork:
    opening = _OPENING.match(content[:200])
    version = int(opening[1] or 1) if opening else 1
    if version > 2:
        raise InputError(_NEWER(), "newer-work")
    content = content.removeprefix(b"\xef\xbb\xbf")
    try:
        saved = (SavedWork if version == 2 else SavedWorkV1).model_validate_json(content)
    except ValidationError:
        raise InputError(_DAMAGED(), "damaged-work") from None
    _check_report(saved.report, codes)
    if isinstance(saved, SavedWorkV1):
        saved = migrated(saved, codes)
    if not _log_fits(saved, codes):
        raise InputError(_DAMAGED(), "damaged-work")
    return saved


def _log_fits(saved: SavedWork, codes: Codes) -> bool:
    """The corrections must lead to the messages in the report, and something must be in view."""
    shown, uncorrected = saved.report.conversations, saved.uncorrected
    if not all(0 <= index < len(shown) and _is_whole(each, codes) for index, each in uncorrected.items()):
        return False
    anchors = Anchors(
        MessageIds([uncorrected.get(index, each) for index, each in enumerate(shown)]), saved.log
    )
    work = fold(saved.log, anchors)
    return (
        all(
            _as_said(anchors.layout(index).turns()) == _as_said(shown[index].turns)
            for index in {*anchors.corrected, *uncorrected}
        )
        and all(mark.code is None or mark.code in codes for mark in work.own_marks)
        and len(work.left_out) < len(shown)
    )


def _as_said(turns: list[Turn]) -> list[object]:
    """Without what a reading works out, such as the language."""
    return [(turn.role, turn.text, turn.time) for turn in turns]


def _check_report(report: Report, codes: Codes) -> None:
    conversations = report.conversations
    noticed = {notice.conversation for notice in report.notices} - {None}
    whole = all(_is_whole(conversation, codes) for conversation in conversations)
    whole = whole and all(_is_within(record, conversations) for record in report.coverage)
    if not (whole and noticed <= set(range(len(conversations)))):
        raise InputError(_DAMAGED(), "damaged-work")
    for conversation in conversations:
        conversation.findings.sort(key=lambda finding: (finding.turn, finding.start))
    report.coverage = report.coverage or _whole_reads(report)


def _whole_reads(report: Report) -> list[Coverage]:
    """The first release kept no record of what Claude read, but a notice says where it read everything."""
    records = []
    for notice in report.notices:
        if notice.id == "claude-read" and (index := notice.conversation) is not None:
            read = {
                number: [(0, len(turn.text))] for number, turn in enumerate(report.conversations[index].turns)
            }
            records.append(Coverage(conversation=index, reader="claude", sent=set(read), read=read))
    return records


def _is_within(record: Coverage, conversations: list[ConversationReport]) -> bool:
    if not 0 <= record.conversation < len(conversations):
        return False
    turns = conversations[record.conversation].turns
    return all(0 <= turn < len(turns) for turn in (*record.sent, *record.read)) and all(
        0 <= start <= end <= len(turns[turn].text)
        for turn, spans in record.read.items()
        for start, end in spans
    )


def _is_whole(conversation: ConversationReport, codes: Codes) -> bool:
    """A file can be edited, and a finding or an event must still quote its message exactly."""
    turns = conversation.turns
    quoting: list[Finding | Event] = [*conversation.findings, *conversation.events]
    return (
        bool(turns)
        and all(0 <= sign.turn < len(turns) for sign in conversation.crisis)
        and all(0 <= sign.turn < len(turns) for each in conversation.left_out for sign in each.signs)
        and all(finding.code in codes for finding in conversation.findings)
        and all(
            0 <= finding.turn < len(turns)
            and 0 <= finding.start < finding.end <= len(turns[finding.turn].text)
            and turns[finding.turn].text[finding.start : finding.end] == finding.quote
            for finding in quoting
        )
    )
