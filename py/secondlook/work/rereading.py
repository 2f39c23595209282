"""Brings a report into line with the person's corrections."""

from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass

from ..models import ConversationReport, CrisisSign, Report
from ..pipeline import Progress, Settings, blank_report, cautions, read_conversation, swap_speakers
from .carrying import RECOMPUTED, carry_coverage, take_over
from .layout import Layout


@dataclass(frozen=True)
class Change:
    # How the conversation is cut in the report, and how it is to be.
    before: Layout
    after: Layout
    uncorrected: ConversationReport


def reread(
    report: Report, changes: Mapping[int, Change], settings: Settings
) -> Generator[Progress, None, Report]:
    """The result is a copy, so that cancelling leaves the report whole."""
    old, new = report.conversations, list(report.conversations)
    stale = {(each.id, index) for index in changes for each in cautions(old[index], index)}
    notices = [each for each in report.notices if (each.id, each.conversation) not in stale]
    corrected = report.model_copy(update={"conversations": new, "notices": notices})
    total, messages = sum(len(change.after.cuts) for change in changes.values()), 0
    for number, (index, change) in enumerate(changes.items()):
        new[index] = _blank(old[index], change)
        for done in read_conversation(new[index], settings):
            yield Progress(number, messages + done, (messages + done) / total)
        messages += len(new[index].turns)
        new[index].crisis += _signs_still_the_persons(change, settings)
        # The uncorrected one holds what was found in a message that is now back as it was.
        for earlier in (old[index], change.uncorrected):
            take_over(new[index], earlier, settings)
        notices += cautions(new[index], index)
    carry_coverage(corrected, report, {index: index for index in changes})
    return corrected


def _signs_still_the_persons(change: Change, settings: Settings) -> Iterator[CrisisSign]:
    """A model's sign outlives a split or a join, since the model may never read the new messages."""
    first, layout = change.uncorrected, change.after
    for sign in first.crisis:
        if sign.source in RECOMPUTED or first.turns[sign.turn].role != "user":
            continue
        start = layout.starts[sign.turn]
        parts = dict(layout.spans(start, start + len(first.turns[sign.turn].text)))
        # A sign names only its message. A finding may say where in it, and otherwise the most words do.
        marked = (
            layout.turn_at(start + (each.start + each.end) // 2)
            for each in first.findings
            if each.turn == sign.turn
            and (crisis := settings.codes[each.code].crisis)
            and sign.kind in crisis.kinds
        )
        turn = next(marked, max(parts, key=lambda turn: parts[turn][1] - parts[turn][0]))
        if layout.cuts[turn].role == "user":
            yield sign.model_copy(update={"turn": turn})


def _blank(shown: ConversationReport, change: Change) -> ConversationReport:
    def moved(sign: CrisisSign) -> CrisisSign:
        return sign.model_copy(update={"turn": change.after.turn_at(change.before.cuts[sign.turn].start)})

    named = shown if change.after.swapped == shown.speakers.swapped else swap_speakers(shown)
    left_out = [each.model_copy(update={"signs": list(map(moved, each.signs))}) for each in shown.left_out]
    return blank_report(named.model_copy(update={"turns": change.after.turns(), "left_out": left_out}))
