"""Reads each language's crisis rules, and compiles them to the JSON that Python and the sentinel run."""

import json
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, Field

from ..lang.grammar import ENGLISH, FOLDER, everyday_words, grammar
from ..models import Level
from ..models.base import Model
from ..text.grammar import PatternError
from .cues import cues_of
from .notation import Notation
from .patterns import Vocabulary
from .rules import MINOR
from .spelling import Slips, known_words, packed
from .words import fold

_COMPILED = "py/secondlook/safety/data"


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
    # Outside English, only these rules come with the first screen.
    plainest: bool = False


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
    # A few of the language's commonest words, at which the page fetches its rules.
    cues: str = ""
    # Phrases by which a sentence in a reply is someone's own, and those by which it is only said back.
    first_person: str = ""
    said_back: str = ""
    mends_slips: bool = False
    # For a language with no such list of words: the few whose slips are mended.
    mended_words: str = ""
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


def compile_language(code: str, book: Rulebook, *, high_only: bool = False) -> dict[str, Any]:
    spellings = {"".join(fold(short)): full for short, full in grammar(code).spellings.items() if fold(short)}
    for usual, variants in book.spellings.items():
        spellings |= dict.fromkeys(fold(variants), usual)
    variants_of: dict[str, list[str]] = {}
    for variant, usual in spellings.items():
        if variant != usual:
            variants_of.setdefault(usual, []).append(variant)

    notation = Notation(book.words, book.rows, spellings)
    groups: dict[tuple[str, str, bool], dict[str, Any]] = {}
    rules = [rule for rule in book.rule if not high_only or rule.level == "high" or rule.kind == MINOR]
    for rule in rules:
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
    if not high_only and (unused := notation.unused()):
        raise PatternError(f"{code}: no pattern names {{{unused[0]}}}")
    if code != ENGLISH:
        data["cues"] = "|".join(sorted({*fold(book.cues), *cues_of(data, _english_words())}))
    if book.first_person and not high_only:
        data["own"] = f"^(?!.* (?:{_choices(book.said_back)}) ).* (?:{_choices(book.first_person)}) "
    # The function has no time to spare for these.
    everyday, mended = list[str](), set(fold("" if high_only else book.mended_words))
    if book.mends_slips:
        everyday = everyday_words(code)
        mended = _mended_words(data, rules, spellings) - set(fold(book.exact_words))
    if mended:
        real = _real_words(mended, {*everyday, *fold(book.real_words)}) - known_words(data)
        data |= {"mended": packed(mended), "real": packed(real)}
    return data


def _choices(phrases: str) -> str:
    """A regular expression over folded words."""
    return "|".join(" ".join(fold(phrase.strip())).replace(".", "[.,]") for phrase in phrases.split("|"))


@cache
def _english_words() -> frozenset[str]:
    """Everyday words with their plurals, and rarer ones from the rules' examples, such as "anorexia"."""
    examples = " ".join(
        text for rule in rulebooks()[ENGLISH].rule for text in rule.matches + rule.near_misses
    )
    words = [*everyday_words(ENGLISH), *grammar(ENGLISH).common, *fold(examples)]
    plurals = (f"{word}s" for word in words if len(word) > 2)
    return frozenset(("a", "i", *(word for word in words if len(word) > 1 or word.isdigit()), *plurals))


def _patterns(rule: Explained, notation: Notation) -> list[str]:
    try:
        return [notation.pattern(source) for source in rule.patterns]
    except PatternError as error:
        raise PatternError(f"crisis rule {rule.id}: {error}") from None


def _mended_words(data: dict[str, Any], rules: list[WrittenRule], spellings: dict[str, str]) -> set[str]:
    """Each word costs the page bytes, so: the longer words of keys, and what a pattern asks of an example."""
    vocabulary = Vocabulary(data["lists"])
    slots = {slot for group in data["rules"] for row in group["match"] for slot in vocabulary.slots(row)}
    asked = {
        slot: {word for phrase in vocabulary.phrases(slot.strip("[]+=?*")) for word in phrase}
        for slot in slots
        if slot[0] not in "~!-"
    }
    keys = {word for slot in asked if slot[0] == "[" for word in asked[slot] if len(word) > 4}
    anywhere = set().union(*asked.values())
    used = {word for rule in rules for text in rule.matches for word in fold(text)}
    used = {word for word in used if anywhere.issuperset(spellings.get(word, word).split())}
    return set(filter(str.isalpha, keys | used))


def _real_words(mended: set[str], everyday: set[str]) -> set[str]:
    """The real words that would pass for slips."""
    plurals = {
        f"{word}s" for word in everyday if len(word) > 3 and not word.endswith(("s", "ed", "ing", "ly"))
    }
    # "I want to ide" is no talk of software.
    short = [word for word in mended if len(word) == 3]
    swapped = {word[1::-1] + word[2] for word in short} | {word[0] + word[:0:-1] for word in short}
    slips = Slips(mended)
    return {word for word in (everyday | plurals) - swapped if len(set(word)) > 1 and slips.meant(word)}


def _plainest(code: str, book: Rulebook) -> dict[str, Any]:
    """With no cues, so that these read every message."""
    bare = Rulebook(rule=[rule for rule in book.rule if rule.plainest], words=book.words, rows=book.rows)
    data = compile_language(code, bare, high_only=True)
    del data["cues"]
    return data


def generated_files() -> dict[str, str]:
    """By path in the repository. In each, `more` gives the cues of the languages that have a file apart."""
    others = rulebooks()
    english = others.pop(ENGLISH)
    whole = {code: compile_language(code, book) for code, book in others.items()}
    files: dict[str, dict[str, Any]] = {
        # What the first screen waits for.
        f"{_COMPILED}/high-rules": {
            "languages": {ENGLISH: compile_language(ENGLISH, english, high_only=True)}
            | {code: _plainest(code, book) for code, book in others.items()},
            "more": {code: "|".join(fold(book.cues)) for code, book in others.items()},
        },
        f"{_COMPILED}/crisis-rules": {
            "languages": {ENGLISH: compile_language(ENGLISH, english)},
            "more": {code: data["cues"] for code, data in whole.items()},
        },
        **{f"{_COMPILED}/crisis-rules-{code}": {"languages": {code: data}} for code, data in whole.items()},
        "functions/other-high-rules": {
            "languages": {code: compile_language(code, book, high_only=True) for code, book in others.items()}
        },
    }
    about = {"about": "Made by scripts/generate from py/secondlook/lang/."}
    return {f"{name}.json": json.dumps(about | each, indent=0) + "\n" for name, each in files.items()}
