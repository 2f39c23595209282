"""Reads a language's `grammar.toml` and `everyday-words.txt`. A language may lack either."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
ENGLISH = "en"


@dataclass(frozen=True)
class LanguageGrammar:
    negations: frozenset[str]
    openers: frozenset[str]
    common: list[str]
    # By the short form or the ending, what it stands for.
    spellings: dict[str, str]
    endings: dict[str, str]
    classes: dict[str, frozenset[str]]


def _read(language: str, name: str) -> str:
    path = FOLDER / language / name
    return path.read_text(encoding="utf-8") if path.is_file() else ""


@cache
def grammar(language: str) -> LanguageGrammar:
    data = tomllib.loads(_read(language, "grammar.toml"))
    spellings = data.get("spellings", {})
    return LanguageGrammar(
        negations=frozenset(data.get("negations", "").split()),
        openers=frozenset(data.get("openers", "").split()),
        common=data.get("common", "").split(),
        spellings={short: full for full, forms in spellings.items() for short in forms.split()},
        endings=data.get("endings", {}),
        classes={name: frozenset(words.split()) for name, words in data.get("classes", {}).items()},
    )


def everyday_words(language: str) -> list[str]:
    lines = _read(language, "everyday-words.txt").splitlines()
    return " ".join(line for line in lines if not line.startswith("#")).split()
