"""Handlers that save the person's work and take it up again."""

from collections.abc import Generator
from dataclasses import replace

from pydantic import TypeAdapter

from ..intake import Source
from ..models.commands import AnyCommand, Correction, Suggest, Swap
from ..models.saved import SavedWork
from ..pipeline import Progress, Settings
from ..report.saved import open_work
from ..signals import find_signals
from ..work.log import Log
from ..work.record import without_unaccepted_edits
from ..work.undoing import undo_label
from .dispatch import handler
from .results_state import ResultsState, move_to, with_suggestions_fixed
from .session import Session


def _at_stake(session: Session) -> list[object]:
    """What is worth a question before it is lost. A swap is not: it takes one tap to make again."""
    log = session.state(ResultsState).log
    commands = [each for each in log.standing() if not isinstance(each, Suggest | Swap)]
    return [*commands, *(len(record.read) for record in session.report.coverage if record.read)]


def has_work(session: Session) -> bool:
    state = session.state(ResultsState)
    return session.has_report and bool(state.log.commands or state.from_file or session.report.coverage)


@handler
def save(session: Session, to_file: bool = True) -> str:
    state = session.state(ResultsState)
    if to_file:
        state.saved = _at_stake(session)
    return SavedWork(
        rules_only=session.rules_only,
        include_uncertain=session.settings.include_uncertain,
        log=list(map(without_unaccepted_edits, with_suggestions_fixed(session).standing())),
        report=session.report,
        uncorrected=state.uncorrected,
    ).model_dump_json()


def opened(source: Source, beside: Session) -> Session:
    """Saved work, in a session of its own."""
    session, settings = Session(beside.zone), Settings(zone=beside.zone)
    saved = open_work(source.stream.read(), settings.codes)
    for conversation in [*saved.report.conversations, *saved.uncorrected.values()]:
        # Night-time hours depend on this device's zone, and a signal's evidence is too loose to validate.
        conversation.signals = find_signals(conversation, settings.codes, session.zone)
    session.begin(saved.report, replace(settings, include_uncertain=saved.include_uncertain))
    session.rules_only, session.reopened = saved.rules_only, True
    state = session.state(ResultsState)
    state.log, state.uncorrected = Log.opening(saved.log), saved.uncorrected
    state.saved, state.from_file = _at_stake(session), True
    return session


@handler
def status(session: Session) -> dict[str, object]:
    """The page keeps the log, so that the person's work outlives a crash of the worker."""
    state = session.state(ResultsState)

    def step(command: AnyCommand | None) -> dict[str, object] | None:
        return {"do": command.do, "corrects": isinstance(command, Correction)} if command else None

    return {
        "log": state.log.standing(),
        "unsaved": _at_stake(session) != state.saved,
        "undo": step(state.log.last),
        "undoLabel": undo_label(state.log),
        "redo": step(state.log.undone[-1] if state.log.undone else None),
    }


@handler
def resume(session: Session, log: list[object], unsaved: bool) -> Generator[Progress, None, None]:
    """Take that log back, after the same input has been read again."""
    yield from move_to(session, Log.opening(TypeAdapter(list[AnyCommand]).validate_python(log)))
    session.state(ResultsState).saved = [] if unsaved else _at_stake(session)
