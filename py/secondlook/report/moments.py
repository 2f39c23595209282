"""Chooses the handful of exchanges that come first. The rule is documented in docs/method.md."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from ..models import Finding
from ..models.codebook import Trait
from ..models.work import Place
from ..wording import t
from .excerpts import Excerpt, excerpt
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


def moments(view: View) -> list[Moment]:
    def shown(place: Place, pick: Pick) -> Excerpt:
        # Beside a reply, the person's words are context, and are not labelled.
        if place != pick.place and view.turn(place).role == "user":
            return excerpt(view, place, room=200)
        return quote(view, place, pick, telling(view, place, pick))

    return [
        Moment(pick.heading, pick.note, view.where(pick.place), [shown(place, pick) for place in exchange])
        for exchange, pick in choose(view).items()
    ]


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
        fresh = (pick for pick in picks if _exchange(view, pick.place) not in chosen)
        for pick in islice(fresh, min(most, MOST - len(chosen))):
            chosen[_exchange(view, pick.place)] = pick
    return dict(sorted(chosen.items(), key=lambda item: view.order[item[0][0]]))


def quoted(view: View) -> dict[Place, bool]:
    """Each message that the person can choose to print, and whether it is chosen."""
    choices = {place: True for exchange in choose(view) for place in exchange}
    choices |= {(index, turn): chosen for index, turn, chosen in view.work.quotes}
    return {
        place: choices[place] for place in sorted(choices.keys() & view.order, key=view.order.__getitem__)
    }


def quote(view: View, place: Place, pick: Pick | None, findings: list[Finding]) -> Excerpt:
    """A message as a moment or the report quotes it. An answer is quoted from its opening."""
    answers = pick is not None and pick.place < place
    return excerpt(view, place, findings, room=260, context=60, opening=answers)


def telling(view: View, place: Place, pick: Pick | None = None) -> list[Finding]:
    """The two passages to highlight in a message: what it was picked for, then the best supported."""
    lead = pick.finding if pick and pick.place == place else None
    marks = view.marks.get(place, [])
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


def _exchange(view: View, place: Place) -> Exchange:
    index, turn = place
    turns = view.conversations[index].turns
    role = turns[turn].role
    others = range(turn + 1, len(turns)) if role == "user" else range(turn - 1, -1, -1)
    other = next(((index, number) for number in others if turns[number].role != role), None)
    return tuple(sorted((place, other))) if other else (place,)


def _with_trait(view: View, trait: Trait, heading: str) -> Iterator[Pick]:
    for place, marks in view.marks.items():
        yield from (Pick(place, finding, heading) for finding in marks if view.has(finding.code, trait))


def _about_harm(view: View, trait: Trait, heading: str) -> list[Pick]:
    """These matter enough that any support will do."""
    picks = [pick for pick in _with_trait(view, trait, heading) if support(pick.finding, view.codes)]
    return sorted(picks, key=lambda pick: not _is_clear(view, pick.finding))


def _reality_checks(view: View) -> list[Pick]:
    def merits(pick: Pick) -> tuple[bool, bool]:
        reply = view.marks.get(_exchange(view, pick.place)[-1], [])
        marked = any(_is_notable(view, finding) and support(finding, view.codes) for finding in reply)
        return _is_clear(view, pick.finding), marked

    checks = _with_trait(view, "reality-check", t("A doubt, and the answer to it"))
    return sorted((pick for pick in checks if any(merits(pick))), key=merits, reverse=True)


def _is_notable(view: View, finding: Finding) -> bool:
    code = view.codes[finding.code]
    return code.scope == "assistant" and {"everyday", "protective", "harmful"}.isdisjoint(code.traits)


def _notable(view: View) -> Iterator[Pick]:
    for place, marks in view.marks.items():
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
