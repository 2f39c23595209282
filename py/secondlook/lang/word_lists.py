"""Reads a TOML file of a language in which each key holds a list of words, phrases or word patterns."""

import tomllib
from functools import cache

from .grammar import FOLDER


@cache
def word_lists(language: str, name: str) -> dict[str, str]:
    return tomllib.loads((FOLDER / language / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def languages_with(name: str, preferred: str | None = None) -> list[str]:
    """The preferred one alone, if it has this file. Otherwise all that do."""
    codes = sorted(file.relative_to(FOLDER).parts[0] for file in FOLDER.glob(f"*/{name}.toml"))
    return [preferred] if preferred in codes else codes
