"""Finds a language's cues: words, none of them English, without which none of its patterns can match.

So a message that holds no cue need not meet the rules, and nothing depends on a guess at its language.
"""

from collections.abc import Mapping
from typing import Any

from ..text.grammar import PatternError
from .patterns import Vocabulary
from .words import STOP, Words

# A shorter word may be an initial or a unit in English text, so it is a cue only as a last resort.
_SHORT = 3


def cues_of(data: Mapping[str, Any], english: frozenset[str]) -> set[str]:
    """`data` is one language's part of the compiled rules."""
    vocabulary = Vocabulary(data["lists"])
    typed_as: dict[str, set[str]] = {}
    for usual, variants in data["spellings"].items():
        for word in usual.split():
            typed_as.setdefault(word, set()).update(variants.split("|"))

    def cues_in(phrase: Words) -> set[str]:
        """Every spelling of its best word."""
        spelled = ({word, *typed_as.get(word, ())} for word in phrase)
        foreign = [forms for forms in spelled if forms.isdisjoint(english) and STOP not in forms]
        return max(foreign, key=lambda forms: min(map(len, forms)), default=set())

    found: set[str] = set()
    for row in (row for group in data["rules"] for row in group["match"]):
        needed = [slot for slot in vocabulary.slots(row) if slot[0] not in "~!-" and slot[-1] not in "?*"]
        by_slot = [[cues_in(each) for each in vocabulary.phrases(slot.strip("[]+="))] for slot in needed]
        choices = [set[str]().union(*by_phrase) for by_phrase in by_slot if all(by_phrase)]
        if not choices:
            raise PatternError(f"{row!r} could match English words alone")
        found |= min(choices, key=lambda words: (min(map(len, words)) < _SHORT, len(words - found)))
    return found
