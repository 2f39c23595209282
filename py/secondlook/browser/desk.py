"""What the results screen remembers: the person's work, and whatever was last worked out from it."""

from dataclasses import dataclass, field

from ..models.work import Place, Work
from ..report.view import View
from .session import Session


@dataclass
class Desk:
    work: Work = field(default_factory=Work)
    revealed: set[Place] = field(default_factory=set)
    view: View | None = None


def view_of(session: Session) -> View:
    desk = session.state(Desk)
    if desk.view is None:
        desk.view = View(session.report, session.settings.codes, session.zone, desk.work, desk.revealed)
    return desk.view


def edit(session: Session) -> Desk:
    """The desk, for a caller that is about to change it."""
    desk = session.state(Desk)
    desk.view = None
    return desk
