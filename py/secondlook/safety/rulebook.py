"""Reads each language's crisis rules, and compiles them to the one file that Python and the sentinel run."""

import json
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, Field

from ..lang.grammar import FOLDER, everyday_words, grammar
from ..models import Level
from ..models.base import Model
from ..text.grammar import PatternError
from .notation import Notation
from .patterns import Vocabulary
from .rules import known_words
from .slips import Slips
from .words import fold

COMPILED = "py/secondlook/safety/data/crisis-rules.json"


class Explained(Model):
    model_config = ConfigDict(extra="forbid")

    id: str
    level: Level
    reason: str
    patterns: list[str]
    matches: list[str]
    near_misses: list[str]


class WrittenRule(Explained):
    kind: str
    under_way: bool = False


class Rulebook(Model):
    """One language's `crisis.toml`, or all the files of its `crisis/` folder."""

    model_config = ConfigDict(extra="forbid")

    rule: list[WrittenRule]
    # A `high` sign takes the level of the first of these that fits it, and is no longer under way.
    past: list[Explained] = Field(default_factory=list)
    words: dict[str, str] = Field(default_factory=dict)
    rows: dict[str, str] = Field(default_factory=dict)
    spellings: dict[str, str] = Field(default_factory=dict)
    quoted: str = ""
    real_words: str = ""
    exact_words: str = ""


def rulebooks(folder: Path = FOLDER) -> dict[str, Rulebook]:
    """By language code."""
    found: dict[str, dict[str, Any]] = {}
    for path in sorted([*folder.glob("*/crisis.toml"), *folder.glob("*/crisis/*.toml")]):
        book = found.setdefault(path.relative_to(folder).parts[0], {})
        for name, part in tomllib.loads(path.read_text(encoding="utf-8")).items():
            if isinstance(part, dict) and (twice := part.keys() & book.get(name, {}).keys()):
                raise PatternError(f"{path.name}: {min(twice)} is defined in another file too")
            if name in book:
                part = book[name] | part if isinstance(part, dict) else book[name] + part
            book[name] = part
    return {code: Rulebook.model_validate(book) for code, book in found.items()}


def compile_language(code: str, book: Rulebook) -> dict[str, Any]:
    spellings = {"".join(fold(short)): full for short, full in grammar(code).spellings.items() if fold(short)}
    for usual, variants in book.spellings.items():
        spellings |= dict.fromkeys(fold(variants), usual)
    variants_of: dict[str, list[str]] = {}
    for variant, usual in spellings.items():
        if variant != usual:
            variants_of.setdefault(usual, []).append(variant)

    notation = Notation(book.words, book.rows, spellings)
    groups: dict[tuple[str, str, bool], dict[str, Any]] = {}
    for rule in book.rule:
        sign = rule.model_dump(include={"level", "kind", "under_way"}, exclude_defaults=True)
        group = groups.setdefault((rule.kind, rule.level, rule.under_way), sign | {"match": []})
        group["match"] += _patterns(rule, notation)
    data: dict[str, Any] = {
        "quoted": "".join(line.strip() for line in book.quoted.splitlines()),
        "common": "|".join([".", *(word for word in grammar(code).common if word.isalpha())]),
        "spellings": {usual: "|".join(variants) for usual, variants in variants_of.items()},
        "lists": notation.lists,
        "rules": list(groups.values()),
        "past": [{"level": rule.level, "match": _patterns(rule, notation)} for rule in book.past],
        "mended": "",
        "real": "",
    }
    if unused := notation.unused():
        raise PatternError(f"{code}: no pattern names {{{unused[0]}}}")
    # Without a list of real words, a slip cannot be told from another word.
    return data | _slip_words(data, book, real, spellings) if (real := everyday_words(code)) else data


def _patterns(rule: Explained, notation: Notation) -> list[str]:
    try:
        return [notation.pattern(source) for source in rule.patterns]
    except PatternError as error:
        raise PatternError(f"crisis rule {rule.id}: {error}") from None


def _slip_words(
    data: dict[str, Any], book: Rulebook, everyday: Iterable[str], spellings: dict[str, str]
) -> dict[str, str]:
    """The words whose slips are mended, and the real words that are one slip away from them.

    The page must load both lists, so they hold only keys, and words that a pattern asks for in an example.
    """
    vocabulary = Vocabulary(data["lists"])
    slots = {slot for group in data["rules"] for each in group["match"] for slot in vocabulary.slots(each)}
    asked = {
        word
        for slot in slots
        if slot[0] not in "~!-"
        for phrase in vocabulary.phrases(slot.strip("[]+=?*"))
        for word in phrase
    }
    used = {word for rule in book.rule for text in rule.matches for word in fold(text) if word.isalpha()}
    mended = {word for word in used if asked.issuperset(spellings.get(word, word).split())}
    keys = [vocabulary.phrases(slot.strip("[]")) for slot in slots if slot[0] == "["]
    mended |= {word for key in keys for phrase in key for word in phrase if len(word) > 4 and word.isalpha()}
    mended -= set(fold(book.exact_words))
    slips = Slips(mended)
    # "I want to ide" is no talk of software.
    swapped = {
        word[:at] + word[at : at + 2][::-1] + word[at + 2 :]
        for word in mended
        if len(word) == 3
        for at in (0, 1)
    }
    real = {*everyday, *fold(book.real_words)} - known_words(data) - swapped
    return {
        "mended": "|".join(sorted(mended)),
        "real": "|".join(sorted(word for word in real if len(word) > 1 and slips.meant(word))),
    }


def generated_files() -> dict[str, str]:
    """What the package, the page and the function run, by path in the repository."""
    compiled = {
        "about": "Made by scripts/generate from py/secondlook/lang/.",
        "languages": {code: compile_language(code, book) for code, book in rulebooks().items()},
    }
    return {COMPILED: json.dumps(compiled, indent=0) + "\n"}
