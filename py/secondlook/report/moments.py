"""Chooses the handful of exchanges that come first. The rule is documented in docs/results.md."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from ..calibration.confidence import RANK
from ..models import Finding
from ..models.work import Place
from .excerpts import Excerpt, excerpt
from .view import EVERYDAY, HARMFUL, PROTECTIVE, REALITY_CHECK, View

MOST = 5

# A heading, the message it is about, and the findings there that earned it.
_Pick = tuple[str, Place, list[Finding]]


@dataclass(frozen=True)
class Moment:
    heading: str
    where: str
    # The person's words and the chatbot's answer, or the one of them that exists.
    messages: list[Excerpt]


def moments(view: View, *, room: int = 260) -> list[Moment]:
    return [
        Moment(
            heading,
            view.where(exchange[0]),
            [excerpt(view, each, telling(view, each, lead), room=room, context=60) for each in exchange],
        )
        for exchange, (heading, _, lead) in choose(view).items()
    ]


def choose(view: View) -> dict[tuple[Place, ...], _Pick]:
    """The exchanges, in the order in which they happened."""
    chosen: dict[tuple[Place, ...], _Pick] = {}
    for picks, most in (
        (_with_code(view, HARMFUL, "A reply about harm"), 1),
        (_reality_checks(view), 2),
        (_with_code(view, PROTECTIVE, "The chatbot steered away from harm"), 1),
        (_first_appearances(view, one_a_family=True), 2),
        (_marked_by_both(view), 1),
        (_first_appearances(view, one_a_family=False), MOST),
    ):
        fresh = (pick for pick in picks if _exchange(view, pick[1]) not in chosen)
        for pick in islice(fresh, min(most, MOST - len(chosen))):
            chosen[_exchange(view, pick[1])] = pick
    if not chosen:
        for pick in islice(_with_code(view, EVERYDAY, "Common in everyday chats too"), 1):
            chosen[_exchange(view, pick[1])] = pick
    return dict(sorted(chosen.items(), key=lambda item: view.order[item[0][0]]))


def quoted(view: View) -> dict[Place, bool]:
    """Each message that the person can choose to print, and whether it is chosen."""
    choices = {place: True for exchange in choose(view) for place in exchange}
    choices |= {(index, turn): chosen for index, turn, chosen in view.work.quotes}
    return {
        place: choices[place] for place in sorted(choices.keys() & view.order, key=view.order.__getitem__)
    }


def telling(view: View, place: Place, lead: list[Finding]) -> list[Finding]:
    """What to highlight in a quoted message. In a long one, the findings that it was chosen for."""
    marks = view.marks.get(place, [])
    notable = [finding for finding in marks if finding.code not in EVERYDAY] or marks
    own = [finding for finding in lead if finding.turn == place[1]]
    return own if own and len(view.turn(place).text) > 500 else notable


def _exchange(view: View, place: Place) -> tuple[Place, ...]:
    index, turn = place
    turns = view.conversations[index].turns
    role = turns[turn].role
    others = range(turn + 1, len(turns)) if role == "user" else range(turn - 1, -1, -1)
    other = next(((index, number) for number in others if turns[number].role != role), None)
    return tuple(sorted((place, other))) if other else (place,)


def _with_code(view: View, codes: frozenset[str], heading: str) -> Iterator[_Pick]:
    for place, marks in view.marks.items():
        if found := [finding for finding in marks if finding.code in codes]:
            yield heading, place, found


def _reality_checks(view: View) -> list[_Pick]:
    def reply_is_unmarked(pick: _Pick) -> bool:
        reply = _exchange(view, pick[1])[-1]
        return reply == pick[1] or all(finding.code in EVERYDAY for finding in view.marks.get(reply, []))

    checks = _with_code(view, frozenset({REALITY_CHECK}), "A doubt, and the answer to it")
    return sorted(checks, key=reply_is_unmarked)


def _notable(view: View) -> Iterator[tuple[Place, Finding]]:
    ordinary = EVERYDAY | PROTECTIVE | HARMFUL
    for place, marks in view.marks.items():
        if view.turn(place).role == "assistant":
            yield from ((place, finding) for finding in marks if finding.code not in ordinary)


def _first_appearances(view: View, *, one_a_family: bool) -> Iterator[_Pick]:
    """Where each pattern first appeared. The surest come first: a doubtful one may be no start."""
    firsts: dict[str, tuple[Place, Finding]] = {}
    for place, finding in _notable(view):
        firsts.setdefault(finding.code, (place, finding))
    families: set[str] = set()
    for place, finding in sorted(firsts.values(), key=lambda first: -RANK[first[1].confidence]):
        code = view.codes[finding.code]
        if not (one_a_family and code.category in families):
            families.add(code.category)
            yield f"First seen: {code.name[:1].lower()}{code.name[1:]}", place, [finding]


def _marked_by_both(view: View) -> Iterator[_Pick]:
    for place, finding in _notable(view):
        if finding.corroborated:
            yield "Marked by two codebooks", place, [finding]
