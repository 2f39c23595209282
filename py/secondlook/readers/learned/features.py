"""What the model sees of a sentence: its distinct words, and each pair of neighbours."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

from ...text.folding import PAUSE, QUESTION
from ...text.grammar import NEGATIONS

Feature = str | tuple[str, ...]

NEGATED = "~"
_NEGATION_REACH = 3
# "Not just alive" does not deny "alive".
_ENDS_NEGATION = frozenset({PAUSE, QUESTION, "but", "just", "only"})


def scoped(words: Sequence[str]) -> Sequence[str]:
    """The words, with those just after a negation marked, so that they get weights of their own."""
    if NEGATIONS.isdisjoint(words):
        return words
    marked, left = [], 0
    for word in words:
        if word in NEGATIONS:
            left = _NEGATION_REACH
        elif word in _ENDS_NEGATION:
            left = 0
        elif left:
            word, left = NEGATED + word, left - 1
        marked.append(word)
    return marked


def pairs(words: Sequence[str]) -> Iterable[tuple[str, str]]:
    return pairwise(("^", *words, "$"))


def features(words: Sequence[str]) -> tuple[Feature, ...]:
    return (*set(scoped(words)), *pairs(words))


@cache
def sentence_divisor(words: int) -> float:
    """A long sentence needs more evidence than a short one."""
    return float((words + 2) ** 0.5)


def reply_divisor(words: int) -> float:
    """Past the length of the replies trained on, evidence is averaged: length alone never marks a reply."""
    return float(max((words + 10) ** 0.5, words / 20))
