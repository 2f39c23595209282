"""What the results screen remembers: the person's work, and whatever was last worked out from it."""

from dataclasses import dataclass, field

from ..models.work import Place, Work
from ..report.view import View
from .session import Session


@dataclass
class ResultsState:
    work: Work = field(default_factory=Work)
    revealed: set[Place] = field(default_factory=set)
    view: View | None = None


def view_of(session: Session) -> View:
    state = session.state(ResultsState)
    if state.view is None:
        state.view = View(session.report, session.settings.codes, session.zone, state.work, state.revealed)
    return state.view


def edit(session: Session) -> ResultsState:
    """The state, for a caller that is about to change it."""
    state = session.state(ResultsState)
    state.view = None
    return state
