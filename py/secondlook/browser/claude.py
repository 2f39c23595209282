"""Handlers for the read by Claude: choose, preview, send, cancel."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from .. import safety
from ..models import ConversationReport, InputError
from ..readers.llm import notices
from ..readers.llm.masking import LABEL
from ..readers.llm.pieces import Piece
from ..readers.llm.reading import Coverage, Read
from ..readers.llm.reasons import retells_harm
from ..readers.llm.windows import Window
from .claude_api import post
from .dispatch import handler
from .results_state import view_of
from .session import Session


@dataclass
class _State:
    coverages: dict[int, Coverage] = field(default_factory=dict)
    running: Read | None = None
    # The last preview's choice and windows, so that turning its pages masks nothing again.
    planned: tuple[object, Read] | None = None


def _coverages(session: Session, indexes: Sequence[int]) -> list[Coverage]:
    known = session.state(_State).coverages
    return [
        known.setdefault(index, Coverage(index, session.report.conversations[index])) for index in indexes
    ]


def _plan(session: Session, indexes: Sequence[int], names: str) -> Read:
    state = session.state(_State)
    if state.planned is None or state.planned[0] != (indexes, names):
        state.planned = (indexes, names), Read(_coverages(session, indexes), [names], session.settings)
    return state.planned[1]


@handler
def choices(session: Session, indexes: list[int]) -> list[dict[str, object]]:
    view = view_of(session)
    return [
        {
            "index": coverage.index,
            "title": view.title(coverage.index),
            "messages": len(coverage.conversation.turns),
            "read": bool(coverage.spans) and not coverage.missing(),
        }
        for coverage in _coverages(session, indexes)
    ]


@handler
def preview(session: Session, indexes: list[int], names: str, part: int = 0) -> dict[str, object]:
    """Totals for all that would be sent, and one request's text exactly."""
    waiting = _plan(session, indexes, names).waiting
    pieces = [(coverage.index, piece) for coverage, window in waiting for piece in window.pieces]
    details = {(index, mask.label): mask.kind for index, piece in pieces for mask in piece.masks}
    totals: dict[str, object] = {
        "parts": len(waiting),
        "messages": len({(index, piece.turn) for index, piece in pieces}),
        "masked": Counter(details.values()),
        "resuming": any(coverage.spans for coverage, _ in waiting),
    }
    if not waiting:
        return totals | {"part": 0, "lines": []}
    part = min(max(part, 0), len(waiting) - 1)
    coverage, window = waiting[part]
    return totals | {"part": part, "lines": _lines(coverage.conversation, window)}


def _lines(conversation: ConversationReport, window: Window) -> list[dict[str, object]]:
    harmful = {finding.turn for finding in conversation.findings if retells_harm(finding.code)}
    hide_figures = "eating-disorder" in conversation.safety.kinds

    def line(piece: Piece, context: bool) -> dict[str, object]:
        return {
            "number": piece.turn + 1,
            "role": piece.role,
            "context": context,
            # What the results hide until asked for stays folded here too.
            "folded": piece.turn in harmful or (hide_figures and bool(safety.figure_spans(piece.text))),
            # Plain text and labels, in turn.
            "runs": LABEL.split(piece.text),
        }

    return [line(piece, True) for piece in window.context] + [line(piece, False) for piece in window.pieces]


@handler
async def send(
    session: Session, indexes: list[int], names: str, progress: Callable[[object], None]
) -> dict[str, object] | None:
    """Read what is missing. The result is None if the person has meanwhile read something else."""
    state, report, coverages = session.state(_State), session.report, _coverages(session, indexes)
    if state.running:
        raise InputError("Claude is already reading.", "claude-busy")
    read = state.running = _plan(session, indexes, names)
    state.planned = None

    async def send_window(window: Window, labels_only: bool) -> object:
        if session.report is not report:
            read.cancel()
            return {"findings": []}
        body = {"turns": window.turns(), **({"labelsOnly": True} if labels_only else {})}
        return await post(f"{session.base_url}api/analyze", body)

    try:
        await read.run(send_window, lambda done, total: progress({"done": done, "total": total}))
    finally:
        state.running = None
    if session.report is not report:
        return None
    notices.record(report, coverages, read.failure)
    return _outcome(read, coverages, view_of(session).title)


@handler
def cancel(session: Session) -> None:
    """`send` then returns as usual, with what had been read."""
    if read := session.state(_State).running:
        read.cancel()


def _outcome(read: Read, coverages: Sequence[Coverage], title: Callable[[int], str]) -> dict[str, object]:
    failure = read.failure if any(coverage.missing() for coverage in coverages) else None
    covered = notices.describe_all(coverages, title)
    if failure is None:
        return {"failure": None, "message": f"{covered} {notices.describe_findings(coverages)}"}
    return {"failure": failure.id, "message": notices.failure_message(failure, covered)}
