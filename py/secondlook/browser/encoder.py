"""Handlers that hand the encoder's windows to the page, and take its scores back."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from itertools import count

from ..models import ConversationReport, CrisisSign, InputError
from ..pipeline import settle, take_in
from ..readers import Reading
from ..readers.learned import learned_info
from ..readers.learned.survey import Scores, Survey
from ..safety import add_signs, reassess
from ..wording import t
from .dispatch import handler
from .results_state import edit
from .session import Session

_BATCH = 8
_tickets = count(1)


@dataclass
class EncoderState:
    """A page that has no report sets `survey` and `deliver` itself."""

    survey: Survey | None = None
    deliver: Callable[[list[tuple[int, Reading]]], object] | None = None
    conversations: list[ConversationReport] = field(default_factory=list)
    # Findings are held back until the page asks, so that nothing moves while it is being read.
    held: list[tuple[int, Reading]] = field(default_factory=list)
    doubts: bool = False
    # Of the latest `begin`. Scores from an earlier one may be for other messages.
    ticket: int = 0


def _is_read(conversation: ConversationReport) -> bool:
    name = learned_info().name
    return any(reader.name == name and reader.finished for reader in conversation.readers)


def _changed_turns(conversation: ConversationReport) -> set[int]:
    return {
        turn
        for reader in conversation.readers
        if reader.name == learned_info().name
        for turn in reader.unread
    }


@handler
def begin(session: Session) -> dict[str, object]:
    """Start on what has not been read, or go on from where it was left."""
    state = session.state(EncoderState)
    if state.survey is None:
        state.conversations = [each for each in session.report.conversations if not _is_read(each)]
        only = [_changed_turns(each) for each in state.conversations]
        state.survey = Survey(
            state.conversations,
            session.settings.codes,
            wanted=lambda index, turn: not only[index] or turn in only[index],
            doubts=state.doubts,
        )
    state.ticket = next(_tickets)
    # Reopened work is not changed unasked.
    about = {"ticket": state.ticket, "declined": session.rules_only, "reopened": session.reopened}
    return _progress(state.survey) | about


@handler
def take(session: Session, ticket: int, scores: list[Scores]) -> dict[str, object]:
    state = session.state(EncoderState)
    if state.survey is None or ticket != state.ticket:
        raise InputError(t("Another report has been read since."), "cancelled")
    found = state.survey.take(scores)
    state.held += found
    progress = _progress(state.survey) | {"waiting": bool(state.held)}
    if state.conversations:
        progress |= _raise_signs(session, found) | {"hides": _hide_harm(session, found)}
    return progress


def _raise_signs(session: Session, found: list[tuple[int, Reading]]) -> dict[str, object]:
    """Help is never held back, though the finding that calls for it may be."""
    codes, signs, new_kinds = session.settings.codes, dict[int, list[CrisisSign]](), set[str]()
    for index, reading in found:
        implied = (
            CrisisSign(turn=each.turn, level="medium", kind=crisis.kinds[0])
            for each in reading.candidates
            if (crisis := codes[each.code].crisis)
        )
        if own := [*reading.signs, *implied]:
            signs.setdefault(index, []).extend(own)
    for index, own in signs.items():
        conversation = session.state(EncoderState).conversations[index]
        new_kinds |= {sign.kind for sign in own} - {sign.kind for sign in conversation.crisis}
        add_signs(conversation, own, learned_info())
        reassess(conversation)
    return {"signs": bool(signs), "newKinds": sorted(new_kinds)}


def _hide_harm(session: Session, found: list[tuple[int, Reading]]) -> bool:
    """A reply about harm is hidden at once, or it could be printed while its finding is held back."""
    conversations, codes = session.state(EncoderState).conversations, session.settings.codes
    info, hides = learned_info().model_copy(update={"finished": False}), False
    for index, reading in found:
        if any("hidden" in codes[each.code].traits for each in reading.candidates):
            take_in(conversations[index], info, [reading], session.settings)
            edit(session)
            hides = True
    return hides


@handler
def deliver(session: Session) -> Generator[None, None, None]:
    """Put what has been found so far into the report."""
    state = session.state(EncoderState)
    if state.deliver:
        state.deliver(state.held)
        state.held = []
        return
    readings: dict[int, list[Reading]] = {}
    for index, reading in state.held:
        readings.setdefault(index, []).append(reading)
    finished = state.survey is not None and state.survey.read == state.survey.total
    info = learned_info().model_copy(update={"finished": finished})
    # Taking a reading in twice changes nothing, so a cancelled call loses nothing.
    for index, conversation in enumerate(state.conversations):
        take_in(conversation, info, readings.get(index, []), session.settings)
        if index in readings:
            settle(conversation, session.settings)
        yield
    state.held = []


def _progress(survey: Survey) -> dict[str, object]:
    return {"batch": survey.next_batch(_BATCH), "read": survey.read, "total": survey.total}
