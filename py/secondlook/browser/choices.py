"""Handlers that keep, dismiss and mark passages, and take a step back."""

from collections.abc import Generator

from ..models import Finding, InputError
from ..models.commands import Dismiss, Mark, Quote, Restore, Unmark
from ..models.work import Place, Stretch
from ..pipeline import Progress
from ..report.excerpts import marked_spans, own_label
from ..report.findings import entries
from ..report.marking import sentences_in
from ..report.moments import moments, quotes_of
from ..report.quotes import by_place
from ..report.view import View
from ..wording import t
from ..work.spans import stripped, union, without
from .dispatch import handler
from .results_state import ResultsState, anchors_of, move_to, perform, stretches_of, view_of
from .session import Session

Sent = list[list[list[int]]]


@handler
def quote(session: Session, stretches: Sent, chosen: bool) -> None:
    _quote(session, stretches_of(session, stretches), chosen)


@handler
def quote_all(session: Session, chosen: bool) -> None:
    quotes = quotes_of(view_of(session))
    offered = [Stretch(place, span) for place, spans in quotes.offered.items() for span in spans]
    _quote(session, offered if chosen else quotes.everything, chosen)


def _quote(session: Session, stretches: list[Stretch], chosen: bool) -> None:
    if stretches:
        perform(session, Quote(passages=anchors_of(session).passages(stretches), chosen=chosen))


@handler
def dismiss(session: Session, place: list[int], code: str, moment: bool = False) -> None:
    """Dismiss a finding together with the repeats that were shown as one with it, or a moment."""
    view, anchors = view_of(session), anchors_of(session)
    quotes, own = quotes_of(view), (place[0], place[1])
    found = _findings(view, own, code, dismissed=False, repeats=not moment)
    if not found:
        return
    takes_out = [each for where, findings in found.items() for each in quotes.taken_out_with(where, findings)]
    for picked in moments(view):
        if picked.code == code and picked.place in found:
            # The rest of the exchange was there only for this finding, unless the person kept it.
            for where, span in picked.quote:
                kept = [] if moment else quotes.kept.get(where, [])
                takes_out += [Stretch(where, each) for each in without([span], kept)]
    passages = anchors.passages(_stretches(found))
    perform(session, Dismiss(code=code, passages=passages, takes_out=anchors.passages(takes_out)))


@handler
def restore(session: Session, place: list[int], code: str) -> None:
    if found := _findings(view_of(session), (place[0], place[1]), code, dismissed=True, repeats=True):
        perform(session, Restore(code=code, passages=anchors_of(session).passages(_stretches(found))))


def _findings(
    view: View, place: Place, code: str, *, dismissed: bool, repeats: bool
) -> dict[Place, list[Finding]]:
    alike = (each for each in entries(view) if (each.code, each.dismissed) == (code, dismissed))
    places = next((entry.places for entry in alike if place in entry.places), [])
    return {
        where: [f for f in view.found[where] if f.code == code and view.is_dismissed(where, f) == dismissed]
        for where in places
        if repeats or where == place
    }


def _stretches(found: dict[Place, list[Finding]]) -> list[Stretch]:
    return [Stretch(place, span) for place, findings in found.items() for span in marked_spans(findings)]


@handler
def parts(session: Session, stretch: list[list[int]]) -> dict[str, object]:
    """What there is to choose from, to mark or correct this part of a message."""
    view = view_of(session)
    (part,) = stretches_of(session, [stretch])
    (index, turn), role = part.place, view.turn(part.place).role
    return {
        "sentences": sentences_in(view, part),
        "codes": sorted(
            ((id, view.name(id)) for id, code in view.codes.items() if code.scope == role),
            key=lambda pair: pair[1],
        ),
        "marks": list(
            {mark.id: own_label(view, mark) for mark in view.own_marks.get(part.place, [])}.items()
        ),
        "isLast": turn == len(view.report.conversations[index].turns) - 1,
    }


@handler
def mark(session: Session, id: str, stretches: Sent, code: str = "", label: str = "") -> None:
    view = view_of(session)
    chosen = [
        Stretch(place, stripped(view.turn(place).text, span))
        for place, spans in by_place(stretches_of(session, stretches)).items()
        for span in union(spans)
    ]
    if not chosen or (code and code not in view.codes):
        raise InputError(t("Choose at least one sentence."), "bad-mark")
    passages = anchors_of(session).passages(chosen)
    perform(session, Mark(id=id, passages=passages, code=code or None, label=label.strip()[:200]))


@handler
def unmark(session: Session, id: str) -> None:
    perform(session, Unmark(id=id))


@handler
def undo(session: Session) -> Generator[Progress, None, None]:
    return move_to(session, session.state(ResultsState).log.undo())


@handler
def redo(session: Session) -> Generator[Progress, None, None]:
    return move_to(session, session.state(ResultsState).log.redo())
