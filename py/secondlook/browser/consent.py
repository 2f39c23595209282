"""The preview of what would go to Claude, and the only way to send anything.

`offer` draws a read's own windows and gives a ticket for that read. `redeem` takes nothing but the ticket,
and takes it once. So what is sent is what was drawn.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Any, TypeVar

from ..models import InputError
from ..readers.llm.masking import LABEL
from ..readers.llm.pieces import Piece
from ..readers.llm.reading import Read, Subject
from ..wording import t
from .dispatch import handler
from .session import Session

AnyRead = TypeVar("AnyRead", bound=Read[Any])

_tickets = count(1)


@dataclass
class _Held:
    offered: tuple[int, Read[Any], Callable[[Subject, Piece], bool]] | None = None
    running: Read[Any] | None = None


def offer(
    session: Session, read: Read[Any], folded: Callable[[Subject, Piece], bool] = lambda subject, piece: False
) -> dict[str, object]:
    """Totals for all that would be sent, and the first request's text. Any earlier ticket lapses."""
    held, ticket = session.state(_Held), next(_tickets)
    if held.running:
        raise InputError(t("Claude is already reading."), "claude-busy")
    held.offered = (ticket, read, folded)
    pieces = [(subject, piece) for subject, window in read.waiting for piece in window.pieces]
    details = {(subject, mask.label): mask.kind for subject, piece in pieces for mask in piece.masks}
    return {
        "ticket": ticket,
        "parts": len(read.waiting),
        "messages": len({(subject, piece.turn) for subject, piece in pieces}),
        "masked": Counter(details.values()),
        "lines": lines(session, ticket, 0) if read.waiting else [],
    }


@handler
def lines(session: Session, ticket: int, part: int) -> list[dict[str, object]]:
    """One request's text, exactly."""
    _, read, folded = _offered(session, ticket)
    subject, window = read.waiting[part]
    return [
        {
            "number": piece.turn + 1,
            "role": piece.role,
            "context": at < len(window.context),
            "folded": folded(subject, piece),
            # Plain text and labels, in turn.
            "runs": LABEL.split(piece.text),
        }
        for at, piece in enumerate(window.context + window.pieces)
    ]


async def redeem(
    session: Session, ticket: int, kind: type[AnyRead], progress: Callable[[object], None]
) -> AnyRead:
    held, report, read = session.state(_Held), session.report, _offered(session, ticket)[1]
    assert isinstance(read, kind)
    held.offered, held.running = None, read

    def report_progress(done: int, total: int) -> None:
        # Once something else has been read, this read's Cancel button is gone.
        if session.report is not report:
            read.cancel()
        progress({"done": done, "total": total})

    try:
        await read.run(report_progress)
    finally:
        held.running = None
    return read


@handler
def cancel(session: Session) -> None:
    """The read then ends as usual, with what it had got."""
    if read := session.state(_Held).running:
        read.cancel()


def _offered(session: Session, ticket: int) -> tuple[int, Read[Any], Callable[[Subject, Piece], bool]]:
    offered = session.state(_Held).offered
    if offered is None or offered[0] != ticket:
        raise InputError(
            t("That preview is out of date, so nothing was sent. Look at it again."), "stale-preview"
        )
    return offered
