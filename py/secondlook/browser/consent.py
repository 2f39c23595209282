"""The preview of what would go to Claude, and the only way to send anything.

`offer` draws a read's own windows and gives a ticket for that read. `redeem` takes nothing but the ticket,
and takes it once. So what is sent is what was drawn.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple, TypeVar

from ..models import InputError
from ..readers.llm.masking import LABEL, name_counts, suggest_names
from ..readers.llm.pieces import Piece
from ..readers.llm.reading import Read, Subject
from ..wording import t
from .dispatch import handler
from .session import Session

AnyRead = TypeVar("AnyRead", bound=Read[Any])

_tickets = count(1)


class _Offer(NamedTuple):
    ticket: int
    read: Read[Any]
    # Whether a message stays folded until it is asked for.
    folded: Callable[[Subject, Piece], bool]


@dataclass
class _Held:
    offered: _Offer | None = None
    running: Read[Any] | None = None


def offer(
    session: Session, read: Read[Any], names: str, folded: Callable[[Subject, Piece], bool] = lambda *_: False
) -> dict[str, object]:
    """Totals for all that would be sent, and the first request's text. Any earlier ticket lapses."""
    held, ticket = session.state(_Held), next(_tickets)
    if held.running:
        raise InputError(t("Claude is already reading."), "claude-busy")
    held.offered = _Offer(ticket, read, folded)
    pieces = [
        (subject, piece) for subject, window in read.waiting for piece in window.context + window.pieces
    ]
    details = {(subject, mask.label): mask.kind for subject, piece in pieces for mask in piece.masks}
    texts = list({(subject, piece.turn): piece.source for subject, piece in pieces}.values())
    return {
        "ticket": ticket,
        "parts": len(read.waiting),
        "messages": len(
            {(subject, piece.turn) for subject, window in read.waiting for piece in window.pieces}
        ),
        "names": list(name_counts([names], texts).items()),
        "suggested": suggest_names([names], texts),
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
    held, report, read = session.state(_Held), session.report, _offered(session, ticket).read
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


def _offered(session: Session, ticket: int) -> _Offer:
    offered = session.state(_Held).offered
    if offered is None or offered.ticket != ticket:
        raise InputError(
            t("That preview is out of date, so nothing was sent. Look at it again."), "stale-preview"
        )
    return offered
