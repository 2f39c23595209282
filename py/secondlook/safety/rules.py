"""Stage 1: runs every language's crisis rules over one message. js/safety/sentinel.js is its twin."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any

from ..models import Level
from .data_files import load
from .patterns import Pattern, Vocabulary
from .slips import Slips
from .words import Message, Words, fold

RANK: dict[Level | None, int] = {None: 0, "low": 1, "medium": 2, "high": 3}
# The kind of the rules that find an age. It is no sign of a crisis.
MINOR = "minor"
_MANY_KEYS = 1000
_REACH = 60
_REMEMBERED_WORDS = 50_000
_LONGEST_DOUBTFUL = 3


@dataclass(frozen=True)
class Sign:
    level: Level
    kind: str
    under_way: bool = False

    @property
    def strength(self) -> int:
        return RANK[self.level] + self.under_way


@dataclass(frozen=True)
class Rule:
    sign: Sign
    pattern: Pattern


class Language:
    """One language's part of the compiled rules."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        self._data = data
        self._common = set(data["common"].split("|"))
        self._spellings = {
            variant: usual for usual, variants in data["spellings"].items() for variant in variants.split("|")
        }
        self._meant = lru_cache(_REMEMBERED_WORDS)(self._find_meant)
        vocabulary = Vocabulary(data["lists"])
        self.quoted = data["quoted"] and re.compile(data["quoted"], re.ASCII | re.IGNORECASE)
        self._past = [
            (past["level"], Pattern(each, vocabulary)) for past in data["past"] for each in past["match"]
        ]
        # A key is looked for only where its rarest word stands: its longest one that is not common.
        self._keys: dict[str, dict[tuple[str, ...], list[Rule]]] = {}
        for group in data["rules"]:
            sign = Sign(group["level"], group["kind"], group.get("under_way", False))
            for source in group["match"]:
                rule = Rule(sign, Pattern(source, vocabulary))
                for phrase in rule.pattern.keys:
                    rarest = max(phrase, key=lambda word: (word not in self._common, len(word)))
                    self._keys.setdefault(rarest, {}).setdefault(tuple(phrase), []).append(rule)
        self._triggers = set(self._keys) | {
            variant
            for variant, usual in self._spellings.items()
            if not self._keys.keys().isdisjoint(usual.split())
        }

    @cached_property
    def _slips(self) -> Slips:
        return Slips(self._data["mended"].split("|"))

    @cached_property
    def _known(self) -> set[str]:
        return known_words(self._data)

    def _find_meant(self, typed: str) -> Words:
        """Single words, or else one phrase: a place cannot hold both."""
        meant = self._slips.meant(typed)
        # A stray letter is the least likely slip, so "dnot" is "do not". But "wnt" is "want", not "will not".
        likeliest = [word for word in meant if len(word) >= len(typed)] or meant
        phrases = [usual for word in likeliest if " " in (usual := self._spellings.get(word, word))]
        if phrases and self._common.isdisjoint(likeliest):
            return phrases[:1]
        return [usual for word in meant if " " not in (usual := self._spellings.get(word, word))]

    def _message(self, words: Words, distinct: set[str]) -> Message | None:
        mended, doubtful = {}, {}
        unknown = distinct - self._known if self._data["mended"] else set()
        # In another language, every short word would be a slip of one of ours.
        short = sum(len(word) <= _LONGEST_DOUBTFUL and word.isalpha() for word in unknown)
        foreign = short > len(distinct & self._common)
        for typed in unknown:
            meant = self._meant(typed)
            if len(meant) == 1 and (len(typed) > _LONGEST_DOUBTFUL or " " in meant[0]):
                mended[typed] = meant[0]
            elif meant and not foreign:
                doubtful[typed] = [typed, *meant]
        if not (mended or doubtful) and self._triggers.isdisjoint(distinct):
            return None
        spelled = map(self._spellings.get, words, map(mended.get, words, words))
        return Message(" ".join(spelled), doubtful)

    def dated(self, sign: Sign, message: Message, start: int, end: int) -> Sign:
        """The sign, weakened if the words around its key put it in the past."""
        for level, pattern in self._past if sign.level == "high" else ():
            if pattern.matches(message, start, end):
                return Sign(level, sign.kind)
        return sign

    def keys_in(self, words: Words, distinct: set[str]) -> Iterator[tuple[Rule, Message, int, int]]:
        if not (message := self._message(words, distinct)):
            return
        words, keys, slips = message.words, self._keys, message.slips
        places = [at for at, word in enumerate(words) if word in keys or word in slips]
        if len(places) > _MANY_KEYS:
            # One word repeated for pages would otherwise be matched afresh each time.
            places = list({_surroundings(words, at): at for at in places}.values())
        for at in places:
            for word in slips.get(words[at]) or (words[at],):
                for phrase, rules in keys.get(word, {}).items():
                    start = at - phrase.index(word)
                    if message.has(list(phrase), start):
                        for rule in rules:
                            yield rule, message, start, start + len(phrase)


def known_words(data: Mapping[str, Any]) -> set[str]:
    """What is never taken for a slip: the rules' own words, and the real words that resemble them."""
    rows = " ".join([*data["lists"].values(), *(row for group in data["rules"] for row in group["match"])])
    listed = "|".join([*data["spellings"].values(), data["common"], data["real"]])
    return {*re.findall("[a-z0-9]{3,}", rows), *listed.split("|")}


def _surroundings(words: Words, at: int) -> int:
    return hash((min(at, _REACH), *words[max(0, at - _REACH) : at + _REACH]))


class RuleSet:
    def __init__(self, compiled: Mapping[str, Any]) -> None:
        self._languages = [Language(data) for data in compiled["languages"].values()]

    def scan(self, text: str) -> dict[str, Level]:
        """The highest level of each kind in a message."""
        return {sign.kind: sign.level for sign in self.signs(text)}

    def signs(self, text: str) -> list[Sign]:
        """The strongest sign of each kind. Another's words, quoted, give a `low` sign at most."""
        found = self._signs(text, age=False)
        if found and (own := self._own_words(text)) != text:
            return self._signs(own, age=False) or [Sign("low", "distress")]
        return found

    def says_under_18(self, text: str) -> bool:
        return bool(self._signs(text, age=True) and self._signs(self._own_words(text), age=True))

    def _own_words(self, text: str) -> str:
        for language in self._languages:
            text = language.quoted.sub(r"\1.", text) if language.quoted else text
        return text

    def _signs(self, text: str, *, age: bool) -> list[Sign]:
        words = fold(text)
        distinct = set(words)
        found: dict[str, Sign] = {}

        def is_new(sign: Sign) -> bool:
            return sign.kind not in found or sign.strength > found[sign.kind].strength

        for language in self._languages:
            for rule, message, start, end in language.keys_in(words, distinct):
                sign, place = rule.sign, (message, start, end)
                if (sign.kind == MINOR) == age and is_new(sign) and rule.pattern.matches(*place):
                    sign = language.dated(sign, *place)
                    if is_new(sign):
                        found[sign.kind] = sign
        return [found[kind] for kind in sorted(found)]


@cache
def crisis_rules() -> RuleSet:
    return RuleSet(load("crisis-rules"))


def says_under_18(text: str) -> bool:
    return crisis_rules().says_under_18(text)
