"""Loads the check-in's lists of words and word patterns."""

import re
from functools import cache

from ..lang.grammar import ENGLISH
from ..lang.word_lists import languages_with, word_lists
from ..text.folding import fold_words
from ..text.grammar import Grammar
from ..text.patterns import WordPattern

_APOSTROPHE = re.compile("['’]")


def languages_listing(name: str) -> list[str]:
    return languages_with(f"check-in/{name}")


def lists_in(name: str, language: str = ENGLISH) -> dict[str, str]:
    return word_lists(language, f"check-in/{name}")


def words_in(text: str, language: str) -> list[str]:
    """Outside English an apostrophe parts two words, as in "j'ai"."""
    return fold_words(text if language == ENGLISH else _APOSTROPHE.sub(" ", text), language)


@cache
def any_pattern_in(name: str, language: str = ENGLISH) -> WordPattern:
    return WordPattern(Grammar({}).parse(" | ".join(lists_in(name, language).values())), trusted=True)
