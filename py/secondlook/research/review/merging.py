"""From several coders' labels to ground truth: what they agree on, then a vote, then ratification."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from ...models.research import Dispute, GoldRow, Passage
from ...text import Span
from ..identity import is_synthetic
from .labels import Coding, ballots
from .log import Log, Place


@dataclass
class Merged:
    rows: list[GoldRow] = field(default_factory=list)
    # A log that holds the ties, for the review page.
    ties: Log = field(default_factory=Log)
    # How many labels were settled in each way.
    tally: Counter[str] = field(default_factory=Counter)


def merge(log: Log, coding: Coding) -> Merged:
    merged = Merged()
    merged.ties.codebooks, merged.ties.conversations = log.codebooks, log.conversations
    rulings = _rulings(coding)
    rows = {id: _blank_rows(log, id) for id in dict.fromkeys(c.conversation for c in log.in_force())}
    cast = ballots(coding)
    for place, code in sorted(cast.keys() | rulings.keys()):
        votes = cast.get((place, code), {})
        present, how = _decide(list(votes.values()), rulings.get((place, code), []))
        merged.tally[how] += 1
        sides = {side: [coder for coder, vote in votes.items() if vote == side] for side in (True, False)}
        spans = _shared_passages([coding[coder][place].passages(code) for coder in sides[True]])
        row = rows[place[0]][place[1]]
        if present is None:
            where = {"conversation": place[0], "turn": place[1], "code": code, "passages": spans}
            merged.ties.add_dispute(
                Dispute.model_validate(where | {"present": sides[True], "absent": sides[False]})
            )
        elif present:
            row.present.append(code)
            row.passages += [Passage(code=code, start=start, end=end) for start, end in spans]
        else:
            row.absent.append(code)
    merged.rows = [row for id in sorted(rows) for row in rows[id]]
    return merged


def _blank_rows(log: Log, id: str) -> list[GoldRow]:
    """Unlabelled messages are kept too: a reader needs them as context."""
    conversation = log.conversations[id]
    shared = {"conversation": id, "group": conversation.group, "synthetic": is_synthetic(conversation.title)}
    return [
        GoldRow.model_validate({"text": turn.text, "role": turn.role, "present": [], "turn": at, **shared})
        for at, turn in enumerate(conversation.turns)
    ]


def _rulings(coding: Coding) -> dict[tuple[Place, str], list[bool]]:
    rulings = defaultdict(list)
    for own in coding.values():
        for place, labels in own.items():
            for code, present in labels.ratified.items():
                rulings[place, code].append(present)
    return dict(rulings)


def _decide(votes: list[bool], rulings: list[bool]) -> tuple[bool | None, str]:
    if len(set(votes)) == 1:
        return votes[0], "unanimous" if len(votes) > 1 else "one coder"
    for cast, how in ((votes, "majority"), (rulings, "ratified")):
        if 2 * sum(cast) != len(cast):
            return 2 * sum(cast) > len(cast), how
    return None, "tied"


def _shared_passages(by_coder: list[list[Span]]) -> list[Span]:
    """One span for each place that at least half of the coders marked, or for every place if none is."""
    places = _overlapping((span, coder) for coder, spans in enumerate(by_coder) for span in spans)
    shared = [place for place in places if 2 * len({coder for _, coder in place}) >= len(by_coder)]
    counted = (Counter(span for span, _ in place) for place in shared or places)
    return [min(spans, key=lambda span: (-spans[span], span[1] - span[0])) for spans in counted]


def _overlapping(marks: Iterable[tuple[Span, int]]) -> list[list[tuple[Span, int]]]:
    places: list[list[tuple[Span, int]]] = []
    reach = 0
    for span, coder in sorted(marks):
        if span[0] >= reach:
            places.append([])
        places[-1].append((span, coder))
        reach = max(reach, span[1])
    return places
