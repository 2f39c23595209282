"""The record as it is shown: proposed events beside their replies, and those that the person accepted."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from ..models.record import EventKind
from ..models.work import Decision, LifeEvent, Place, Stretch
from ..record.dates import When, date_in
from ..record.people import mentions_in
from ..wording import day, deferred, joined, t
from ..work.spans import overlap
from . import phrases
from .excerpts import Excerpt, excerpt_of, windows
from .moments import exchange_of, telling
from .view import View

KINDS = {
    "medication": deferred("Medicine or treatment"),
    "sleep": deferred("Sleep"),
    "money": deferred("Money"),
    "work": deferred("Work or studies"),
    "secrecy": deferred("Keeping it from someone"),
    "relationship": deferred("A break with someone"),
    "authorities": deferred("Approaching officials, the press or experts"),
    "life": deferred("A death, birth, move or illness"),
}
PROPOSED = deferred("Events proposed by the software, and not confirmed")
_WITH_SOMEONE = {"secrecy", "relationship"}
_LONGEST_ON_TIMELINE = 140


@dataclass(frozen=True)
class Proposal:
    """A decision as it is shown."""

    decision: Decision
    heading: str
    when: str
    # The person's own answer, or else what their words say.
    date: date | None
    # The one thing that is asked for, if any is missing.
    missing: Literal["date", "people"] | None
    where: str
    messages: list[Excerpt]


class RecordEvent(LifeEvent):
    when: str
    # None for one that the person wrote in.
    decision: Decision | None = None


def decisions(view: View) -> list[Decision]:
    """Every proposed passage in view, and every accepted one, in the order of events. None is in fiction."""
    decided: dict[Place, list[Decision]] = {}
    for each in view.work.decisions.values():
        if each.verdict == "accepted" or each.stretch.place in view.order:
            decided.setdefault(each.stretch.place, []).append(each)
    kinds: dict[Stretch, list[EventKind]] = {}
    for index, conversation in view.conversations.items():
        for event in conversation.events:
            place, span = (index, event.turn), (event.start, event.end)
            if place in view.order and not any(overlap(span, d.stretch.span) for d in decided.get(place, [])):
                kinds.setdefault(Stretch(place, span), []).append(event.kind)
    found = [each for own in decided.values() for each in own]
    found += [Decision(stretch, "open", tuple(own)) for stretch, own in kinds.items()]
    return sorted(
        (each for each in found if each.stretch.place[0] not in view.work.fiction),
        key=lambda each: (view.whole.order[each.stretch.place], each.stretch.span),
    )


def undecided(view: View) -> list[Proposal]:
    """As the software proposed them, without edits that the person has not accepted."""
    waiting = (each for each in decisions(view) if each.verdict == "open")
    return [proposal(view, Decision(each.stretch, "open", each.kinds)) for each in waiting]


def proposal(view: View, decision: Decision) -> Proposal:
    view, (place, span) = view.whole, decision.stretch
    when = _date_of(view, decision)
    alone = _WITH_SOMEONE.intersection(decision.kinds) and not (
        decision.people or mentions_in(words_of(view, decision), view.turn(place).language)
    )
    # The day of the message does for the timeline, so who it was matters more than the exact day.
    missing: Literal["date", "people"] | None = None if when else "date"
    if alone and (when or view.time(place)):
        missing = "people"
    messages = [excerpt_of(view, place, [span], []), *reply_to(view, place)]
    heading, said = _heading(view, decision), _when(view, decision)
    return Proposal(decision, heading, said, when.day if when else None, missing, view.where(place), messages)


def reply_to(view: View, place: Place) -> list[Excerpt]:
    """The opening of the chatbot's answer, with what is marked in it. Empty if it gave none."""
    view = view.whole
    if (reply := exchange_of(view, place)[-1]) == place:
        return []
    marks = [each for each in telling(view, reply) if not view.is_dismissed(reply, each)]
    return [excerpt_of(view, reply, windows(view, reply, marks, room=260, context=60, opening=True), marks)]


def record_of(view: View) -> list[RecordEvent]:
    """What the person wrote in and what they accepted, by date."""
    events = [RecordEvent(**dict(each), when=_written_when(each)) for each in view.work.events]
    if accepted := view.work.decisions and [each for each in decisions(view) if each.verdict == "accepted"]:
        numbers = {place: number for number, place in enumerate(view.places, 1)}
        events += [_accepted(view, each, numbers.get(each.stretch.place)) for each in accepted]
    return sorted(events, key=lambda event: (event.date or date.max, event.message or 0))


def words_of(view: View, decision: Decision) -> str:
    return view.turn(decision.stretch.place).text[slice(*decision.stretch.span)]


def _accepted(view: View, decision: Decision, number: int | None) -> RecordEvent:
    place = decision.stretch.place
    when, written = _date_of(view, decision), view.time(place)
    quote = phrases.label(view.clean(words_of(view, decision), place[0]), _LONGEST_ON_TIMELINE)
    return RecordEvent(
        id=f"told {decision.stretch}",
        text=decision.text or t("“{quote}”", quote=quote),
        people=decision.people,
        date=when.day if when else written.date() if written else None,
        message=number,
        when=_when(view, decision),
        decision=decision,
    )


def _heading(view: View, decision: Decision) -> str:
    text = decision.text or joined([KINDS[kind]() for kind in decision.kinds], " · ")
    return view.clean(with_people(text, decision.people))


def with_people(text: str, people: str) -> str:
    return t("{event} (with {people})", event=text, people=people) if people else text


def _date_of(view: View, decision: Decision) -> When | None:
    if decision.date:
        return When(decision.date)
    written, language = view.time(decision.stretch.place), view.turn(decision.stretch.place).language
    return date_in(words_of(view, decision), written.date(), language) if written else None


def _when(view: View, decision: Decision) -> str:
    place = decision.stretch.place
    if when := _date_of(view, decision):
        return t("About {day}", day=day(when.day)) if when.approximate else day(when.day)
    written = view.time(place)
    return t("Mentioned on {day}", day=day(written.date())) if written else view.whole.where(place)


def _written_when(event: LifeEvent) -> str:
    if event.date:
        return day(event.date)
    return t("Near message {number}", number=event.message) if event.message else ""
