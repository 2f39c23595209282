"""Handlers that correct who said what, and where messages begin."""

from collections.abc import Generator
from dataclasses import replace

from ..models import InputError, Role
from ..models.commands import Join, Passage, Reassign, Split, Swap
from ..models.work import Place, Stretch
from ..pipeline import Progress
from ..wording import t
from .dispatch import handler
from .results_state import anchors_of, move_to, view_of, with_command
from .session import Session

Steps = Generator[Progress, None, None]


def _at(session: Session, place: list[int], offset: int = 0) -> Passage:
    return anchors_of(session).passage(Stretch((place[0], place[1]), (offset, offset)))


@handler
def swap(session: Session) -> Steps:
    """Swap the speakers where they were guessed, or else in all that is in view."""
    in_view = view_of(session).conversations
    indexes = [index for index, each in in_view.items() if each.speakers.guessed] or list(in_view)
    ids = [anchors_of(session).conversation_id(index) for index in indexes]
    swapped = not all(in_view[index].speakers.swapped for index in indexes)
    return move_to(session, with_command(session, Swap(conversations=ids, swapped=swapped)))


@handler
def reassign(session: Session, place: list[int], role: Role) -> Steps:
    return move_to(session, with_command(session, Reassign(at=_at(session, place), role=role)))


@handler
def split(session: Session, place: list[int], offset: int, role: Role) -> Steps:
    own = place[0], place[1]
    turn = view_of(session).turn(own)
    if offset < 0 or not (turn.text[:offset].strip() and turn.text[offset:].strip()):
        raise InputError(t("Both messages need some words."), "bad-correction")
    hides = _if_hidden(session, own, len(turn.text) if role == turn.role else offset)
    return move_to(
        session, with_command(session, Split(at=_at(session, place, offset), role=role, hides=hides))
    )


@handler
def join(session: Session, place: list[int]) -> Steps:
    """Join a message to the one before it."""
    if place[1] < 1:
        raise InputError(t("There is no message before this one."), "bad-correction")
    both = [(place[0], place[1] - 1), (place[0], place[1])]
    hides = [each for own in both for each in _if_hidden(session, own, len(view_of(session).turn(own).text))]
    return move_to(session, with_command(session, Join(at=_at(session, place), hides=hides)))


def _if_hidden(session: Session, place: Place, end: int) -> list[Passage]:
    hidden = replace(view_of(session), revealed=set()).is_hidden(place)
    return anchors_of(session).passages([Stretch(place, (0, end))] * hidden)
