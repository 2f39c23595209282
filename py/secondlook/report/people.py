"""The people in the record: who is proposed, and for those accepted, only quotes and dates."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..models import Role
from ..models.work import Place, Span
from ..record.people import finder, key_of, mentions_in
from ..text import sentence_spans
from ..wording import days
from ..work.spans import overlap, stripped, union
from . import phrases
from .excerpts import Excerpt, excerpt_of
from .moments import exchange_of
from .record import reply_to
from .view import View

_MOST_SENTENCES = 2


class Proposed(NamedTuple):
    label: str
    places: list[Place]
    rejected: bool


@dataclass(frozen=True)
class Person:
    id: str
    labels: list[str]
    # The messages of each speaker that mention them, in the order of events.
    places: dict[Role, list[Place]]


class Mentions:
    """Searches a view's messages. It remembers by text, so one of these can outlive many views."""

    def __init__(self) -> None:
        self._labels: dict[str, dict[str, str]] = {}
        self._holds: dict[tuple[str, Role], dict[str, bool]] = {}

    def proposed(self, view: View) -> list[Proposed]:
        """Those not accepted, the most often mentioned first."""
        found: dict[str, Proposed] = {}
        for place in _places(view, "user"):
            if (text := view.turn(place).text) not in self._labels:
                mentions = mentions_in(text, view.turn(place).language)
                self._labels[text] = {key_of(each.label): each.label for each in mentions}
            for key, label in self._labels[text].items():
                naming = view.work.namings.get(key)
                if not naming or naming.verdict == "rejected":
                    found.setdefault(key, Proposed(label, [], bool(naming))).places.append(place)
        return sorted(found.values(), key=lambda each: -len(each.places))

    def accepted(self, view: View) -> list[Person]:
        labels: dict[str, list[str]] = {}
        for naming in view.work.namings.values():
            if naming.verdict == "accepted":
                labels.setdefault(naming.person, []).append(naming.label)
        roles: tuple[Role, ...] = ("user", "assistant")
        return [
            Person(id, own, {role: self.places_of(view, own, role) for role in roles})
            for id, own in labels.items()
        ]

    def places_of(self, view: View, labels: list[str], role: Role) -> list[Place]:
        def holds(label: str, text: str) -> bool:
            known = self._holds.setdefault((label, role), {})
            if text not in known:
                known[text] = bool(finder(label, role).search(text))
            return known[text]

        return [p for p in _places(view, role) if any(holds(label, view.turn(p).text) for label in labels)]


def _places(view: View, role: Role) -> Iterator[Place]:
    """A hidden reply is hidden from search too."""
    for place in view.order:
        if view.turn(place).role == role and place[0] not in view.work.fiction and not view.is_hidden(place):
            yield place


def period_of(view: View, places: list[Place]) -> str:
    if dates := [time.date() for place in places if (time := view.time(place))]:
        return days(min(dates), max(dates))
    if places and len({index for index, _ in places}) == 1:
        return phrases.numbered(places[0][1] + 1, places[-1][1] + 1)
    return ""


def exchanges_about(view: View, person: Person) -> list[Place]:
    """The first message of each exchange that mentions them."""
    replies = {exchange_of(view, place)[-1] for place in person.places["user"]}
    unprompted = [place for place in person.places["assistant"] if place not in replies]
    return sorted(person.places["user"] + unprompted, key=view.order.__getitem__)


def said_about(view: View, person: Person, place: Place) -> list[Excerpt]:
    """The sentences that mention them. A reply that does not is quoted from its opening."""
    said = [sentences_with(view, person.labels, place)]
    if (reply := exchange_of(view, place)[-1]) in person.places["assistant"] and reply != place:
        return [*said, sentences_with(view, person.labels, reply)]
    return said + reply_to(view, place)


def sentences_with(view: View, labels: list[str], place: Place) -> Excerpt:
    turn = view.turn(place)
    hits: list[Span] = [
        hit.span() for label in labels for hit in finder(label, turn.role).finditer(turn.text)
    ]
    hits = sorted(hits)[:_MOST_SENTENCES]
    spans = union(span for span in sentence_spans(turn.text) if any(overlap(span, hit) for hit in hits))
    return excerpt_of(view, place, [stripped(turn.text, span) for span in spans], [])
