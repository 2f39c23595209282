"""Loads the check-in's lists of English words and word patterns."""

import tomllib
from functools import cache
from pathlib import Path

from ..text.grammar import Grammar
from ..text.patterns import WordPattern


def word_lists(name: str) -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


@cache
def any_pattern_in(name: str) -> WordPattern:
    return WordPattern(Grammar({}).parse(" | ".join(word_lists(name).values())), trusted=True)
