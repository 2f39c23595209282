"""Handlers that correct who said what, and where messages begin."""

from collections.abc import Generator

from ..models import InputError, Role
from ..models.commands import Join, Passage, Reassign, Split, Swap
from ..models.work import Stretch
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
    text = view_of(session).turn((place[0], place[1])).text
    if offset < 0 or not (text[:offset].strip() and text[offset:].strip()):
        raise InputError(t("Both messages need some words."), "bad-correction")
    return move_to(session, with_command(session, Split(at=_at(session, place, offset), role=role)))


@handler
def join(session: Session, place: list[int]) -> Steps:
    """Join a message to the one before it."""
    if place[1] < 1:
        raise InputError(t("There is no message before this one."), "bad-correction")
    return move_to(session, with_command(session, Join(at=_at(session, place))))
