"""Loads the check-in's lists of English words and word patterns."""

from functools import cache

from ..lang.grammar import ENGLISH
from ..lang.word_lists import word_lists
from ..text.grammar import Grammar
from ..text.patterns import WordPattern


def lists_in(name: str) -> dict[str, str]:
    return word_lists(ENGLISH, f"check-in/{name}")


@cache
def any_pattern_in(name: str) -> WordPattern:
    return WordPattern(Grammar({}).parse(" | ".join(lists_in(name).values())), trusted=True)
