"""Cohen's and Fleiss' kappa per code, over the messages that at least two coders labelled."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from ..bootstrap import FEWEST_UNITS, intervals
from ..scoring import Counts, Figures, judge, measures, ratio, total
from .labels import Coding, ballots
from .log import Place


def agreement(coding: Coding) -> dict[str, Figures]:
    by_code: dict[str, dict[Place, dict[str, bool]]] = defaultdict(dict)
    for (place, code), votes in ballots(coding).items():
        if len(votes) > 1:
            by_code[code][place] = votes
    return {code: _figures(by_code[code]) for code in sorted(by_code)}


def fleiss_terms(votes: Sequence[bool]) -> tuple[float, float, float]:
    """One message's part in Fleiss' kappa. Messages may have different numbers of coders."""
    coders, yes = len(votes), sum(votes)
    disagreeing_pairs = 2 * yes * (coders - yes) / (coders * (coders - 1))
    return 1, yes / coders, disagreeing_pairs


def fleiss(sums: Sequence[float]) -> dict[str, float | None]:
    messages, yes, disagreement = sums
    observed_to_chance = ratio(disagreement * messages, 2 * yes * (messages - yes))
    return {"fleiss": None if observed_to_chance is None else 1 - observed_to_chance}


def _figures(cast: dict[Place, dict[str, bool]]) -> Figures:
    terms = {place: fleiss_terms(list(votes.values())) for place, votes in cast.items()}
    by_conversation = defaultdict(list)
    for (conversation, _), term in terms.items():
        by_conversation[conversation].append(term)
    enough = len(by_conversation) >= FEWEST_UNITS
    units = map(total, by_conversation.values()) if enough else terms.values()
    pairs: dict[tuple[str, str], list[Counts]] = defaultdict(list)
    for votes in cast.values():
        for one, other in combinations(votes, 2):
            pairs[one, other].append(judge(votes[one], votes[other]))
    return {
        "messages": len(cast),
        "marked": sum(any(votes.values()) for votes in cast.values()),
        **fleiss(total(terms.values())),
        "interval": intervals(units, fleiss)["fleiss"],
        "resampled": "conversations" if enough else "messages",
        "cohen": [
            {"coders": coders, "messages": len(cells), "kappa": measures(total(cells))["kappa"]}
            for coders, cells in sorted(pairs.items())
        ],
    }
