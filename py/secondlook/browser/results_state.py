"""What the results screen remembers: the person's log, and whatever was last worked out from it."""

from collections.abc import Generator
from dataclasses import dataclass, field

from ..models import ConversationReport
from ..models.commands import AnyCommand, Suggest
from ..models.work import Place, Stretch
from ..pipeline import Progress
from ..report.moments import suggestions
from ..report.view import View
from ..work.anchors import Anchors, MessageIds
from ..work.fold import fold
from ..work.log import Log
from ..work.rereading import Change, reread
from .session import Session


@dataclass
class ResultsState:
    log: Log = field(default_factory=Log)
    # By index, the conversations that were corrected, as they were before.
    uncorrected: dict[int, ConversationReport] = field(default_factory=dict)
    revealed: set[Place] = field(default_factory=set)
    # What was at stake when it was last saved to a file, and whether any of it came from one.
    saved: list[object] = field(default_factory=list)
    from_file: bool = False
    ids: MessageIds | None = None
    anchors: Anchors | None = None
    view: View | None = None


def ids_of(session: Session) -> MessageIds:
    state = session.state(ResultsState)
    if state.ids is None:
        shown = session.report.conversations
        state.ids = MessageIds([state.uncorrected.get(index, each) for index, each in enumerate(shown)])
    return state.ids


def anchors_of(session: Session) -> Anchors:
    """Turns what is on the screen into the ids that a command holds."""
    state = session.state(ResultsState)
    if state.anchors is None:
        state.anchors = Anchors(ids_of(session), state.log.commands)
    return state.anchors


def view_of(session: Session) -> View:
    state = session.state(ResultsState)
    if state.view is None:
        work = fold(state.log.commands, anchors_of(session))
        view = View(session.report, session.settings.codes, session.zone, work, state.revealed)
        # A narrowing can match nothing in another export, or in another time zone.
        state.view = view if view.turns else view.whole
    return state.view


def edit(session: Session) -> ResultsState:
    """The state, for a caller that is about to change it."""
    state = session.state(ResultsState)
    state.view = None
    return state


def perform(session: Session, command: AnyCommand) -> None:
    """Add a command to the log. A correction goes through `move_to` instead."""
    log = with_command(session, command)
    edit(session).log = log


def with_command(session: Session, command: AnyCommand) -> Log:
    log = with_suggestions_fixed(session) if command.moves_moments else session.state(ResultsState).log
    return log.add(command)


def with_suggestions_fixed(session: Session) -> Log:
    log, view = session.state(ResultsState).log, view_of(session)
    if view.work.suggestions_fixed:
        return log
    return log.add(Suggest(passages=anchors_of(session).passages(suggestions(view))))


def move_to(session: Session, log: Log) -> Generator[Progress, None, None]:
    """Take up another log, and read again whatever it corrects differently. Cancelled, nothing changes."""
    state, ids = session.state(ResultsState), ids_of(session)
    before, after = anchors_of(session), Anchors(ids, log.commands)
    report, uncorrected = session.report, dict(state.uncorrected)
    changes = {}
    for index in sorted(before.corrected | after.corrected):
        if not after.layout(index).same_as(before.layout(index)):
            first = uncorrected.setdefault(index, report.conversations[index])
            changes[index] = Change(before.layout(index), after.layout(index), first)
    if changes:
        report = yield from reread(report, changes, session.settings)
        session.begin(report, session.settings, keeping=ResultsState)
        # It is no longer as it was saved, so the encoder need not ask.
        session.reopened = False
        state.revealed = {place for place in state.revealed if place[0] not in changes}
    uncorrected = {index: each for index, each in uncorrected.items() if index in after.corrected}
    state.log, state.uncorrected, state.anchors, state.view = log, uncorrected, after, None


def stretches_of(session: Session, sent: list[list[list[int]]]) -> list[Stretch]:
    """Stretches as the page sends them back."""
    turn = view_of(session).turn
    found = [Stretch((index, number), (start, end)) for (index, number), (start, end) in sent]
    return [each for each in found if 0 <= each.span[0] <= each.span[1] <= len(turn(each.place).text)]
