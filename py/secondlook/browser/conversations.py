"""Handlers that list conversations, and narrow the view to some of them or to a period."""

from collections.abc import Sequence
from datetime import date

from ..models import InputError
from ..models.commands import Narrow, Rename, SetFiction
from ..report.periods import Comparison, compare, halves, without_period
from ..report.tallies import Tallies
from ..report.view import View
from ..wording import t
from .dispatch import handler
from .results_state import anchors_of, perform, view_of
from .session import Session

_PAGE = 10

Period = tuple[date | None, date | None]


def _period(since: str, until: str) -> Period:
    try:
        first, last = (date.fromisoformat(each) if each else None for each in (since, until))
    except ValueError:
        raise InputError(t("That date could not be read."), "bad-period") from None
    if first and last and last < first:
        raise InputError(t("The period ends before it begins. Change one of the dates."), "bad-period")
    return first, last


def _titled(view: View, title: str) -> list[int]:
    words = title.casefold().split()
    return [
        index
        for index, each in enumerate(view.report.conversations)
        if all(word in (each.title or view.title(index)).casefold() for word in words)
    ]


def _matching(
    view: View, tallies: Tallies, title: str, period: Period, marked: bool
) -> dict[int, Sequence[int]]:
    found = {index: turns for index in _titled(view, title) if (turns := view.turns_between(index, *period))}
    return {index: turns for index, turns in found.items() if not marked or tallies.counts(index, turns)}


@handler
def search(
    session: Session, title: str, since: str, until: str, first: int, marked: bool = False
) -> dict[str, object]:
    """The conversations that have a message in the period."""
    view = view_of(session)
    tallies = Tallies(view.whole)
    found = list(_matching(view, tallies, title, _period(since, until), marked).items())
    rows = [
        {
            "index": index,
            "title": view.title(index),
            "facts": tallies.facts(index, turns),
            "inView": index in view.conversations,
        }
        for index, turns in found[first : first + _PAGE]
    ]
    narrows = 0 < sum(len(turns) for _, turns in found) < len(view.whole.places)
    return {"rows": rows, "first": first, "step": _PAGE, "total": len(found), "narrows": narrows}


@handler
def narrow(session: Session, title: str = "", since: str = "", until: str = "", marked: bool = False) -> None:
    """Keep in view only the conversations that match, and of those only the messages in the period."""
    view, period = view_of(session), _period(since, until)
    kept = _matching(view, Tallies(view.whole), title, period, marked) if marked else _titled(view, title)
    _keep(session, set(kept), period)


@handler
def zoom(session: Session, since: str, until: str) -> None:
    """Narrow the conversations that are chosen to a period, within any period that is chosen."""
    work, (first, last) = view_of(session).work, _period(since, until)
    first, last = (
        max(first or date.min, work.since or date.min),
        min(last or date.max, work.until or date.max),
    )
    _keep(session, set(range(len(session.report.conversations))) - work.left_out, (first, last))


@handler
def side_by_side(session: Session, periods: list[tuple[str, str]]) -> Comparison | None:
    """The conversations in view, in the periods given or else in two halves. None if all is of one day."""
    view = without_period(view_of(session))
    if not (usual := halves(view)):
        return None
    chosen = [(since, until) for since, until in (_period(*each) for each in periods) if since and until]
    if len(chosen) < len(periods):
        raise InputError(t("That date could not be read."), "bad-period")
    return compare(view, chosen or usual)


@handler
def choose(session: Session, index: int, in_view: bool) -> None:
    view = view_of(session)
    period = view.work.since, view.work.until
    if in_view and not view.turns_between(index, *period):
        raise InputError(t("That conversation has no message in the chosen period."), "bad-period")
    kept = set(range(len(session.report.conversations))) - view.work.left_out
    _keep(session, kept | {index} if in_view else kept - {index}, period)


def _keep(session: Session, kept: set[int], period: Period) -> None:
    view, anchors = view_of(session), anchors_of(session)
    if not any(view.turns_between(index, *period) for index in kept):
        raise InputError(t("At least one conversation has to stay in view."), "none-in-view")
    left_out = [
        anchors.conversation_id(index)
        for index in range(len(session.report.conversations))
        if index not in kept
    ]
    perform(session, Narrow(left_out=left_out, since=period[0], until=period[1]))


@handler
def mark_fiction(session: Session, index: int, fiction: bool) -> None:
    perform(session, SetFiction(conversation=anchors_of(session).conversation_id(index), fiction=fiction))


@handler
def rename(session: Session, user: str, assistant: str) -> None:
    perform(session, Rename(names={"user": user.strip(), "assistant": assistant.strip()}))
