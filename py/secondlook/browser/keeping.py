"""Handlers that save the person's work and take it up again."""

from collections.abc import Generator
from dataclasses import replace

from pydantic import TypeAdapter

from ..intake import Source
from ..models.saved import SavedWork
from ..pipeline import Progress, Settings
from ..report.saved import open_work
from ..signals import find_signals
from ..work.log import Log
from .dispatch import handler
from .results_state import ResultsState, edit, move_to, with_suggestions_fixed
from .session import Session


@handler
def save(session: Session) -> str:
    return SavedWork(
        rules_only=session.rules_only,
        include_uncertain=session.settings.include_uncertain,
        log=with_suggestions_fixed(session).standing(),
        report=session.report,
        uncorrected=session.state(ResultsState).uncorrected,
    ).model_dump_json()


def restore(session: Session, source: Source) -> None:
    settings = Settings(zone=session.zone)
    saved = open_work(source.stream.read(), settings.codes)
    for conversation in saved.report.conversations:
        # Night-time hours depend on this device's zone, and a signal's evidence is too loose to validate.
        conversation.signals = find_signals(conversation, settings.codes, session.zone)
    session.begin(saved.report, replace(settings, include_uncertain=saved.include_uncertain))
    session.rules_only, session.reopened = saved.rules_only, True
    state = edit(session)
    state.log, state.uncorrected = Log(tuple(saved.log), opened=len(saved.log)), saved.uncorrected


@handler
def copy(session: Session) -> Log:
    """The page keeps a copy, so that the person's work outlives a crash of the worker."""
    return session.state(ResultsState).log


@handler
def resume(session: Session, log: dict[str, object]) -> Generator[Progress, None, None]:
    """Take that copy back, after the same input has been read again."""
    return move_to(session, TypeAdapter(Log).validate_python(log))
