"""Handlers for what the person adds, prints and saves."""

from dataclasses import replace
from datetime import date

from pydantic import ValidationError

from ..intake import Source
from ..models import InputError
from ..models.work import LifeEvent, SavedWork
from ..pipeline import Settings
from ..report.excerpts import excerpt
from ..report.moments import quoted, telling
from ..report.printable import document, page
from ..report.saved import open_work
from ..report.timeline import axis_of, life_events
from ..signals import find_signals
from ..text.names import split_names
from ..wording import t
from .dispatch import handler
from .results_state import ResultsState, edit, view_of
from .session import Session


@handler
def context(session: Session) -> dict[str, object]:
    view = view_of(session)
    axis = axis_of(view)
    return {
        "events": life_events(view, axis),
        "notes": view.work.notes,
        "dated": axis.first_day is not None,
        "messages": len(view.places),
    }


@handler
def add_event(session: Session, text: str, people: str, when: str, message: str) -> None:
    try:
        fields = {
            "text": text.strip(),
            "people": people.strip(),
            "date": when or None,
            "message": message or None,
        }
        event = LifeEvent.model_validate(fields)
    except ValidationError:
        raise InputError(t("That date or message number could not be read."), "bad-event") from None
    events = edit(session).work.events
    events.append(event)
    events.sort(key=lambda each: (each.date or date.max, each.message or 0))


@handler
def remove_event(session: Session, number: int) -> None:
    del edit(session).work.events[number : number + 1]


@handler
def set_notes(session: Session, notes: str) -> None:
    session.state(ResultsState).work.notes = notes


@handler
def quote(session: Session, place: list[int], chosen: bool) -> None:
    work = session.state(ResultsState).work
    work.quotes = [*(each for each in work.quotes if list(each[:2]) != place), (place[0], place[1], chosen)]


@handler
def set_printing(session: Session, names: str, own_codes: bool, hidden_passages: bool) -> None:
    work = session.state(ResultsState).work
    work.hidden_names = split_names([names])
    work.print_own_codes, work.print_hidden_passages = own_codes, hidden_passages


@handler
def printable(session: Session) -> dict[str, object]:
    view = view_of(session)
    work = view.work
    quotes = [
        {"excerpt": excerpt(view, place, telling(view, place)[:1], room=90, context=10), "chosen": chosen}
        for place, chosen in quoted(view).items()
    ]
    unrevealed = replace(view, revealed=set())
    return {
        "page": page(view),
        "quotes": quotes,
        "choices": {
            "names": ", ".join(work.hidden_names),
            "own_codes": work.print_own_codes,
            "hidden_passages": work.print_hidden_passages,
        },
        "hasHidden": any(map(unrevealed.is_hidden, quoted(view))),
    }


@handler
def html(session: Session) -> str:
    return document(view_of(session))


@handler
def save(session: Session) -> str:
    settings = session.settings
    return SavedWork(
        rules_only=session.rules_only,
        include_uncertain=settings.include_uncertain,
        work=session.state(ResultsState).work,
        report=session.report,
    ).model_dump_json()


def restore(session: Session, source: Source) -> None:
    settings = Settings(zone=session.zone)
    saved = open_work(source.stream.read(), settings.codes)
    for conversation in saved.report.conversations:
        # Night-time hours depend on this device's zone, and a signal's evidence is too loose to validate.
        conversation.signals = find_signals(conversation, settings.codes, session.zone)
    session.begin(saved.report, replace(settings, include_uncertain=saved.include_uncertain))
    session.rules_only, session.reopened = saved.rules_only, True
    edit(session).work = saved.work
