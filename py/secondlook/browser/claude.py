"""Handlers for Claude's read of the conversations."""

from collections.abc import Callable

from .. import safety
from ..backends.site import SiteFunction
from ..llm_read import ReportRead
from ..models import ConversationReport
from ..models.commands import MaskNames
from ..readers.llm import notices
from ..readers.llm.pieces import Piece
from ..readers.llm.reader import LanguageModelReader
from ..readers.llm.reading import Subject
from ..readers.llm.windows import turns_left
from ..wording import joined, t, tn
from .consent import offer, redeem
from .dispatch import handler
from .results_state import perform, view_of
from .session import Session

_CONVERSATIONS_NAMED = 5


@handler
def choices(session: Session) -> list[dict[str, object]]:
    """The conversations in view."""
    view, read = view_of(session), {each.conversation: each.read for each in session.report.coverage}
    return [
        {
            "index": index,
            "title": view.title(index),
            "messages": len(each.turns),
            "read": index in read and not turns_left(each.turns, read[index]),
        }
        for index, each in sorted(view.conversations.items())
    ]


@handler
def preview(session: Session, indexes: list[int], names: str) -> dict[str, object]:
    reader = LanguageModelReader(SiteFunction(session.base_url), [names])
    in_view = sorted(view_of(session).conversations.keys() & indexes)
    read = ReportRead(session.report, reader, session.settings, in_view)
    if names != view_of(session).work.masked_names:
        perform(session, MaskNames(names=names))
    conversations: dict[Subject, ConversationReport] = {
        subject: session.report.conversations[index]
        for subject, index in zip(read.subjects, in_view, strict=True)
    }

    def folded(subject: Subject, piece: Piece) -> bool:
        """What the results hide until asked for stays folded here too."""
        conversation = conversations[subject]
        codes = (
            session.settings.codes[each.code] for each in conversation.findings if each.turn == piece.turn
        )
        if any("hidden" in code.traits for code in codes):
            return True
        return "eating-disorder" in conversation.safety.kinds and bool(safety.figure_spans(piece.text))

    return offer(session, read, names, folded) | {"resuming": any(record.read for record in read.records)}


@handler
async def send(session: Session, ticket: int, progress: Callable[[object], None]) -> dict[str, object] | None:
    """The result is None if the person has meanwhile read something else."""
    report = session.report
    read = await redeem(session, ticket, ReportRead, progress)
    if session.report is not report:
        return None
    covered = _covered(read, view_of(session).title)
    if read.failure and any(map(read.unread, read.records)):
        return {
            "failure": read.failure.id,
            "message": notices.failed(read.backend.title, read.failure, covered),
        }
    findings = (
        each for record in read.records for each in report.conversations[record.conversation].findings
    )
    if count := sum(read.backend.reader in finding.readers for finding in findings):
        marked = tn("It marked {count} passage.", "It marked {count} passages.", count=count)
    else:
        marked = t("None of the findings is Claude's. That is not an all-clear.")
    return {"failure": None, "message": joined([covered, marked])}


def _covered(read: ReportRead, title: Callable[[int], str]) -> str:
    if len(read.records) == 1:
        return read.covered(read.records[0])
    unfinished = [record for record in read.records if read.unread(record)]
    begun = [record for record in unfinished if record.sent]
    said = [
        t("In “{title}”: {covered}", title=title(record.conversation), covered=read.covered(record))
        for record in begun[:_CONVERSATIONS_NAMED]
    ]
    if count := len(read.records) - len(unfinished):
        said.insert(
            0,
            tn(
                "Claude read {count} conversation in full.",
                "Claude read {count} conversations in full.",
                count=count,
            ),
        )
    if count := len(begun[_CONVERSATIONS_NAMED:]):
        said.append(
            tn(
                "Text of {count} more was sent, and not read in full.",
                "Text of {count} more was sent, and they were not read in full.",
                count=count,
            )
        )
    if count := len(unfinished) - len(begun):
        said.append(
            tn(
                "Nothing was sent of {count} conversation.",
                "Nothing was sent of {count} conversations.",
                count=count,
            )
        )
    return joined(said)
