"""Handlers for what the person adds and prints."""

from dataclasses import replace

from pydantic import ValidationError

from ..models import InputError
from ..models.commands import AddEvent, HideNames, RemoveEvent, SetNotes, SetPrinting
from ..models.work import LifeEvent, Stretch
from ..report.excerpts import excerpt_of
from ..report.moments import quotes_of
from ..report.printable import document, page
from ..report.record import decisions, record_of
from ..report.timeline import axis_of, life_events
from ..report.view import View
from ..text.names import split_names
from ..wording import current_language, t
from .dispatch import handler
from .paper import in_paper_language
from .record import settle_event
from .results_state import perform, view_of
from .session import Session

_LISTED_CHARACTERS = 300


@handler
def context(session: Session) -> dict[str, object]:
    view = view_of(session)
    axis = axis_of(view)
    events = zip(record_of(view), life_events(view, axis), strict=True)
    return {
        "events": [vars(milestone) | {"id": event.id} for event, milestone in events],
        "notes": view.work.notes,
        "dated": axis.first_day is not None,
        "messages": len(view.places),
    }


@handler
def add_event(session: Session, id: str, text: str, people: str, when: str, message: str) -> None:
    if not any(letter.isprintable() and not letter.isspace() for letter in text):
        raise InputError(t("Write what happened first."), "bad-event")
    fields = {"id": id, "text": text, "people": people, "date": when or None, "message": message or None}
    try:
        event = LifeEvent.model_validate(fields)
    except ValidationError:
        raise InputError(t("That date or message number could not be read."), "bad-event") from None
    perform(session, AddEvent(event=event))


@handler
def remove_event(session: Session, id: str) -> None:
    if told := next((each.decision for each in record_of(view_of(session)) if each.id == id), None):
        settle_event(session, told, "open")
    else:
        perform(session, RemoveEvent(id=id))


@handler
def set_notes(session: Session, notes: str) -> None:
    perform(session, SetNotes(text=notes))


@handler
def hide_names(session: Session, names: str) -> None:
    perform(session, HideNames(names=split_names([names])))


@handler
def set_printing(session: Session, own_codes: bool, hidden_passages: bool, proposals: bool = False) -> None:
    perform(session, SetPrinting(own_codes=own_codes, hidden_passages=hidden_passages, proposals=proposals))


@handler
def printable(session: Session) -> dict[str, object]:
    view = view_of(session)
    whole, quotes = view.whole, quotes_of(view)
    listed = [
        (Stretch(place, span), words is quotes.printed)
        for words in (quotes.printed, quotes.offered)
        for place, spans in words.items()
        for span in spans
    ]
    listed.sort(key=lambda item: (whole.order[item[0].place], item[0].span))
    unrevealed = replace(view, revealed=set())
    with in_paper_language(session) as printed:
        sheet, language = page(printed), current_language()
    return {
        "page": sheet,
        "language": language,
        "quotes": [
            {
                "excerpt": excerpt_of(whole, place, [(start, min(end, start + _LISTED_CHARACTERS))], []),
                "stretch": (place, (start, end)),
                "chosen": chosen,
                "inView": place in view.order,
            }
            for (place, (start, end)), chosen in listed
        ],
    } | printing(view, has_hidden=any(unrevealed.is_hidden(stretch.place) for stretch, _ in listed))


def printing(view: View, *, has_hidden: bool) -> dict[str, object]:
    """The choices that hold for both kinds of page."""
    work = view.work
    return {
        "names": ", ".join(work.hidden_names),
        "choices": {
            "own_codes": work.print_own_codes,
            "hidden_passages": work.print_hidden_passages,
            "proposals": work.print_proposals,
        },
        "hasHidden": has_hidden or work.print_hidden_passages,
        "undecided": sum(each.verdict == "open" for each in decisions(view)),
    }


@handler
def html(session: Session) -> str:
    with in_paper_language(session) as view:
        return document(view)
