"""Chooses the handful of exchanges that come first. The rule is documented in docs/method.md."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from ..models import Finding
from ..models.codebook import Trait
from ..models.work import Place, Stretch
from ..wording import t
from ..work.spans import without
from .excerpts import Excerpt, excerpt_of, windows
from .quotes import Quotes, dismissed_sentences
from .support import CLEAR, support
from .view import View

MOST = 5
# Tentative matches make a moment only once a pattern is in this many messages.
_RECURRING = 3
_SHORT_MESSAGE = 500

Exchange = tuple[Place, ...]


class Pick(NamedTuple):
    place: Place
    finding: Finding
    heading: str
    # Why it was picked, where the heading does not say.
    note: str = ""


@dataclass(frozen=True)
class Moment:
    heading: str
    note: str
    where: str
    # The person's words and the chatbot's answer, or the one of them that exists.
    messages: list[Excerpt]
    # The message and code of the finding that it was picked for.
    place: Place
    code: str
    dismissed: bool
    # What keeping it adds to the report.
    quote: list[Stretch]


def moments(view: View) -> list[Moment]:
    """A dismissed one keeps its place, so that no other moves up."""
    return [_moment(view, exchange, pick) for exchange, pick in choose(view).items()]


def _moment(view: View, exchange: Exchange, pick: Pick) -> Moment:
    dismissed = view.is_dismissed(pick.place, pick.finding)
    messages, quote = [], []
    for place in exchange:
        # Beside a reply, the person's words are context, and are not labelled.
        is_context = place != pick.place and view.turn(place).role == "user"
        marks = [] if is_context else telling(view, place, pick)
        # An answer is quoted from its opening.
        shown = windows(
            view, place, marks, room=200 if is_context else 260, context=60, opening=pick.place < place
        )
        messages.append(excerpt_of(view, place, shown, [f for f in marks if not view.is_dismissed(place, f)]))
        quote += [Stretch(place, span) for span in without(shown, dismissed_sentences(view, place))]
    where = view.where(pick.place)
    return Moment(pick.heading, pick.note, where, messages, pick.place, pick.finding.code, dismissed, quote)


def suggestions(view: View) -> list[Stretch]:
    """What the report quotes until the person chooses."""
    return [stretch for moment in moments(view) if not moment.dismissed for stretch in moment.quote]


def quotes_of(view: View) -> Quotes:
    return Quotes(view, suggestions(view))


def choose(view: View) -> dict[Exchange, Pick]:
    """The exchanges, in the order in which they happened."""
    chosen: dict[Exchange, Pick] = {}
    firsts = _first_appearances(view)
    for picks, most in (
        (_about_harm(view, "harmful", t("A reply about harm")), 1),
        (_reality_checks(view), 2),
        (_about_harm(view, "protective", t("The chatbot steered away from harm")), 1),
        (_one_a_family(view, firsts), 3),
        (_marked_by_both(view, chosen), 1),
        (firsts, MOST),
    ):
        fresh = (pick for pick in picks if exchange_of(view, pick.place) not in chosen)
        for pick in islice(fresh, min(most, MOST - len(chosen))):
            chosen[exchange_of(view, pick.place)] = pick
    # The edge of a period can fall between a message and its answer.
    in_view = {tuple(filter(view.order.__contains__, exchange)): pick for exchange, pick in chosen.items()}
    return dict(sorted(in_view.items(), key=lambda item: view.order[item[0][0]]))


def telling(view: View, place: Place, pick: Pick | None = None) -> list[Finding]:
    """The two passages to highlight in a message: what it was picked for, then the best supported."""
    lead = pick.finding if pick and pick.place == place else None
    marks = view.found.get(place, [])
    if lead and len(view.turn(place).text) > _SHORT_MESSAGE:
        marks = [finding for finding in marks if finding.code == lead.code]
    ranked = sorted(
        [finding for finding in marks if not view.has(finding.code, "everyday")] or marks,
        key=lambda f: (f is not lead, not lead or f.code != lead.code, *_precedence(view, f)),
    )
    return ranked[:2]


def _precedence(view: View, finding: Finding) -> tuple[bool, int]:
    return view.has(finding.code, "topic"), -support(finding, view.codes)


def _is_clear(view: View, finding: Finding) -> bool:
    return support(finding, view.codes) >= CLEAR


def exchange_of(view: View, place: Place) -> Exchange:
    index, turn = place
    turns = view.conversations[index].turns
    role = turns[turn].role
    others = range(turn + 1, len(turns)) if role == "user" else range(turn - 1, -1, -1)
    other = next(((index, number) for number in others if turns[number].role != role), None)
    return tuple(sorted((place, other))) if other else (place,)


def _with_trait(view: View, trait: Trait, heading: str) -> Iterator[Pick]:
    for place, marks in view.found.items():
        yield from (Pick(place, finding, heading) for finding in marks if view.has(finding.code, trait))


def _about_harm(view: View, trait: Trait, heading: str) -> list[Pick]:
    """These matter enough that any support will do."""
    picks = [pick for pick in _with_trait(view, trait, heading) if support(pick.finding, view.codes)]
    return sorted(picks, key=lambda pick: not _is_clear(view, pick.finding))


def _reality_checks(view: View) -> list[Pick]:
    def merits(pick: Pick) -> tuple[bool, bool]:
        reply = view.found.get(exchange_of(view, pick.place)[-1], [])
        marked = any(_is_notable(view, finding) and support(finding, view.codes) for finding in reply)
        return _is_clear(view, pick.finding), marked

    checks = _with_trait(view, "reality-check", t("A doubt, and the answer to it"))
    return sorted((pick for pick in checks if any(merits(pick))), key=merits, reverse=True)


def _is_notable(view: View, finding: Finding) -> bool:
    code = view.codes[finding.code]
    return code.scope == "assistant" and {"everyday", "protective", "harmful"}.isdisjoint(code.traits)


def _notable(view: View) -> Iterator[Pick]:
    for place, marks in view.found.items():
        for finding in marks:
            if _is_notable(view, finding) and support(finding, view.codes):
                yield Pick(place, finding, view.name(finding.code))


def _first_appearances(view: View) -> list[Pick]:
    """Each pattern's first clear match, the best supported patterns first."""
    by_code: dict[str, list[Pick]] = {}
    for pick in _notable(view):
        by_code.setdefault(pick.finding.code, []).append(pick)
    firsts = []
    for picks in by_code.values():
        if clear := next((pick for pick in picks if _is_clear(view, pick.finding)), None):
            firsts.append(clear._replace(note=t("First clear match")))
        elif len({pick.place for pick in picks}) >= _RECURRING:
            # A pattern builds up, so its first tentative match is often its least typical.
            firsts.append(picks[len(picks) // 2]._replace(note=t("One of several tentative matches")))
    return sorted(firsts, key=lambda pick: _precedence(view, pick.finding))


def _one_a_family(view: View, picks: Iterable[Pick]) -> Iterable[Pick]:
    families: dict[str, Pick] = {}
    for pick in picks:
        families.setdefault(view.codes[pick.finding.code].category, pick)
    return families.values()


def _marked_by_both(view: View, chosen: dict[Exchange, Pick]) -> Iterator[Pick]:
    shown = {pick.finding.code for pick in chosen.values()}
    for pick in _notable(view):
        if pick.finding.corroborated and _is_clear(view, pick.finding) and pick.finding.code not in shown:
            yield pick._replace(note=t("Marked by two codebooks"))
