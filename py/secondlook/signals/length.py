"""Whether the chatbot's replies grew longer as the conversation went on."""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise, product
from math import sqrt
from statistics import median

from ..models import Conversation, Signal
from ..wording import tn

_FEWEST_REPLIES = 6
_LEAST_RATIO = 1.5
_LEAST_GAIN_IN_WORDS = 20
# One-sided p < 0.01.
_LEAST_Z = 2.33
# The tests compare every pair, so a long conversation is first cut into this many stretches.
_STRETCHES = 40


def length_escalation(conversation: Conversation) -> Signal | None:
    lengths = [len(turn.text.split()) for turn in conversation.turns if turn.role == "assistant"]
    if len(lengths) < _FEWEST_REPLIES:
        return None
    third = len(lengths) // 3
    first, last = round(median(lengths[:third])), round(median(lengths[-third:]))
    if last < first * _LEAST_RATIO or last - first < _LEAST_GAIN_IN_WORDS:
        return None
    stretches = _stretch_medians(lengths)
    if max(_trend_z(stretches), _step_z(stretches)) < _LEAST_Z:
        return None
    summary = tn(
        "The chatbot's replies grew longer: typically {count} word in the first third of the "
        "conversation, and {last} in the last.",
        "The chatbot's replies grew longer: typically {count} words in the first third of the "
        "conversation, and {last} in the last.",
        count=first,
        last=last,
    )
    return Signal.of("length-escalation", summary, first_words=first, last_words=last, replies=len(lengths))


def _stretch_medians(values: Sequence[int]) -> list[float]:
    count = min(len(values), _STRETCHES)
    edges = [len(values) * at // count for at in range(count + 1)]
    return [median(values[start:end]) for start, end in pairwise(edges)]


def _trend_z(values: Sequence[float]) -> float:
    """The Mann-Kendall statistic. It looks only at order, so one huge reply cannot make a trend."""
    count = len(values)
    return _net_rises(combinations(values, 2)) / sqrt(count * (count - 1) * (2 * count + 5) / 18)


def _step_z(values: Sequence[float]) -> float:
    """The Mann-Whitney statistic of the two halves, for replies that jump once and then stay long."""
    half = len(values) // 2
    before, after = values[:half], values[half:]
    return _net_rises(product(before, after)) / sqrt(len(before) * len(after) * (len(values) + 1) / 3)


def _net_rises(pairs: Iterable[tuple[float, float]]) -> int:
    return sum((later > earlier) - (later < earlier) for earlier, later in pairs)
