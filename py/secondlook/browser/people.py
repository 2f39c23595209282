"""Handlers for the people who are mentioned."""

from ..models import InputError
from ..models.commands import DecidePerson
from ..models.work import Verdict
from ..record.people import key_of
from ..report.people import Mentions, exchanges_about, period_of, said_about, sentences_with
from ..wording import t
from .dispatch import handler
from .results_state import perform, view_of
from .session import Session

_PROPOSALS = 5
_EXCHANGES = 3
_LONGEST_LABEL = 80


@handler
def listed(session: Session, first: int = 0) -> dict[str, object]:
    view, mentions = view_of(session), session.state(Mentions)
    proposed = mentions.proposed(view)
    first = first if first < len(proposed) else 0
    return {
        "accepted": [
            {
                "id": person.id,
                "labels": person.labels,
                "period": period_of(view, exchanges_about(view, person)),
                "counts": {role: len(places) for role, places in person.places.items()},
            }
            for person in mentions.accepted(view)
        ],
        "proposed": [
            {
                "label": each.label,
                "count": len(each.places),
                "rejected": each.rejected,
                "excerpt": sentences_with(view, [each.label], each.places[0]),
            }
            for each in proposed[first : first + _PROPOSALS]
        ],
        "first": first,
        "step": _PROPOSALS,
        "total": len(proposed),
    }


@handler
def quotes(session: Session, id: str, first: int = 0) -> dict[str, object]:
    view = view_of(session)
    person = next((each for each in session.state(Mentions).accepted(view) if each.id == id), None)
    places = exchanges_about(view, person) if person else []
    first = first if first < len(places) else 0
    exchanges = [
        {"where": view.where(place), "messages": said_about(view, person, place)}
        for place in places[first : first + _EXCHANGES]
        if person
    ]
    return {"exchanges": exchanges, "first": first, "step": _EXCHANGES, "total": len(places)}


@handler
def decide(session: Session, labels: list[str], verdict: Verdict, same_as: str = "") -> None:
    """`same_as` is the id of an accepted person, whom these words then stand for too."""
    perform(session, DecidePerson(labels=labels, verdict=verdict, person=same_as or key_of(labels[0])))


@handler
def add(session: Session, label: str) -> None:
    """Someone who was not proposed."""
    view, label = view_of(session), " ".join(label.split())[:_LONGEST_LABEL]
    if not (any(map(str.isalpha, label)) and session.state(Mentions).places_of(view, [label], "user")):
        raise InputError(
            t("Those words are in none of your messages. Write them as you did in the chat."), "bad-person"
        )
    naming = view.work.namings.get(key_of(label))
    if not (naming and naming.verdict == "accepted"):
        decide(session, [label], "accepted")
