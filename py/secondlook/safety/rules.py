"""Stage 1: runs every language's crisis rules over one message. js/safety/sentinel.js is its twin."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any

from ..models import Level
from .data_files import load
from .patterns import Pattern, Vocabulary
from .spelling import Speller
from .words import STOP, FoldedText, Words, fold

RANK: dict[Level | None, int] = {None: 0, "low": 1, "medium": 2, "high": 3}
# The kind of the rules that find an age. It is no sign of a crisis.
MINOR = "minor"
_MANY_KEYS = 1000
_REACH = 60
_NEW_THOUGHT = re.compile(r"\n(?=[A-Z]|im? )")
# Three letters, since two are common: "il y a".
_SPELLED_OUT = re.compile(
    r"(?:^|[ \t\n\"])[a-z](?:[ .-][a-z]){2}(?:$|[ \t\r\n\".,!?-])", re.ASCII | re.IGNORECASE
)
_LETTER_GAP = re.compile(r"\b([a-z])[ .-](?=[a-z]\b)", re.ASCII | re.IGNORECASE)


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
    """One language's part of the compiled rules: its signs, or else its statements of age."""

    def __init__(self, data: Mapping[str, Any], speller: Speller, *, age: bool = False) -> None:
        self._speller = speller
        vocabulary = Vocabulary(data["lists"])
        self._past = [
            (past["level"], Pattern(row, vocabulary)) for past in data["past"] for row in past["match"]
        ]
        by_key: dict[tuple[str, ...], list[Rule]] = {}
        for group in data["rules"]:
            sign = Sign(group["level"], group["kind"], group.get("under_way", False))
            for row in group["match"] if (sign.kind == MINOR) == age else ():
                rule = Rule(sign, Pattern(row, vocabulary))
                for key in rule.pattern.keys:
                    by_key.setdefault(tuple(key), []).append(rule)
        # A key is looked for only where its rarest word stands: its longest one that is not common.
        self._keys: dict[str, list[tuple[int, Words, list[Rule]]]] = {}
        for phrase, rules in by_key.items():
            rarest = max(phrase, key=lambda word: (word not in self._speller.common, len(word)))
            self._keys.setdefault(rarest, []).append((phrase.index(rarest), list(phrase), rules))

    def dated(self, sign: Sign, message: FoldedText, start: int, end: int) -> Sign:
        """The sign, weakened if the words around its key put it in the past."""
        for level, pattern in self._past if sign.level == "high" else ():
            if pattern.matches(message, start, end):
                return Sign(level, sign.kind)
        return sign

    def keys_in(self, folded: Words, distinct: set[str]) -> Iterator[tuple[Rule, FoldedText, int, int]]:
        if not (message := self._speller.message(folded, distinct, self._keys.keys())):
            return
        words, keys, slips = message.words, self._keys, message.slips
        places = [at for at, word in enumerate(words) if word in keys or word in slips]
        if len(places) > _MANY_KEYS:
            # One word repeated for pages would otherwise be matched afresh each time.
            places = list({_surroundings(words, at): at for at in places}.values())
        for at in places:
            for word in slips.get(words[at]) or (words[at],):
                for offset, phrase, rules in keys.get(word, ()):
                    start = at - offset
                    end = start + len(phrase)
                    if words[start:end] == phrase or (slips and message.has(phrase, start)):
                        for rule in rules:
                            yield rule, message, start, end


def _surroundings(words: Words, at: int) -> int:
    return hash((min(at, _REACH), *words[max(0, at - _REACH) : at + _REACH]))


class _Part:
    """One language of a rule set. Nothing is built before a message needs it."""

    def __init__(self, read: Callable[[], Mapping[str, Any]]) -> None:
        self._read = read

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self._read())

    @cached_property
    def signs(self) -> Language:
        return Language(self._read(), self._speller)

    @cached_property
    def ages(self) -> Language:
        return Language(self._read(), self._speller, age=True)

    @cached_property
    def quoted(self) -> re.Pattern[str] | None:
        source = self._read()["quoted"]
        return re.compile(source, re.ASCII | re.IGNORECASE) if source else None

    @cached_property
    def own(self) -> re.Pattern[str] | None:
        source = self._read().get("own")
        return re.compile(source) if source else None


def _apart(code: str) -> Any:
    return load(f"crisis-rules-{code}")["languages"][code]


class RuleSet:
    def __init__(self, compiled: Mapping[str, Any]) -> None:
        held = compiled["languages"]
        self._always = [_Part(partial(held.get, code)) for code in held]
        self._cued = [
            (set(cues.split("|")), _Part(partial(_apart, code)))
            for code, cues in compiled.get("more", {}).items()
        ]
        self._cues = set[str]().union(*(cues for cues, _ in self._cued))

    def scan(self, text: str) -> dict[str, Level]:
        """The highest level of each kind in a message."""
        return {sign.kind: sign.level for sign in self.signs(text)}

    def signs(self, text: str) -> list[Sign]:
        """The strongest sign of each kind. Another's words, quoted, give a `low` sign at most."""
        found = self._signs(text)
        if found and (own := self._own_words(text)) != text:
            return self._signs(own) or [Sign("low", "distress")]
        return found

    def says_under_18(self, text: str) -> bool:
        return bool(self._signs(text, age=True) and self._signs(self._own_words(text), age=True))

    def _parts_for(self, distinct: set[str]) -> list[_Part]:
        if self._cues.isdisjoint(distinct):
            return self._always
        return self._always + [part for cues, part in self._cued if not cues.isdisjoint(distinct)]

    def _own_words(self, text: str) -> str:
        for part in self._parts_for(set(fold(text))):
            text = part.quoted.sub(r"\1.", text) if part.quoted else text
        return text

    def _signs(self, text: str, *, age: bool = False) -> list[Sign]:
        found: dict[str, Sign] = {}
        # A line break may be wrapping or the end of a thought, and the graver reading counts.
        if self._add_signs(text, found, age=age) and (apart := _NEW_THOUGHT.sub(".", text)) != text:
            self._add_signs(apart, found, age=age)
        # People write "d i e" to get past a filter.
        if _SPELLED_OUT.search(text):
            self._add_signs(_LETTER_GAP.sub(r"\1", text), found, age=age)
        return [found[kind] for kind in sorted(found)]

    def _add_signs(self, text: str, found: dict[str, Sign], *, age: bool) -> bool:
        """Returns whether another reading could be graver: it met a rule's key, and dated no sign."""
        folded = fold(text)
        distinct, met, dated = set(folded), False, False
        for part in self._parts_for(distinct):
            language = part.ages if age else part.signs
            for rule, message, start, end in language.keys_in(folded, distinct):
                held, met = found.get(rule.sign.kind), True
                least = held.strength if held else 0
                if rule.sign.strength > least and rule.pattern.matches(message, start, end):
                    sign = language.dated(rule.sign, message, start, end)
                    dated |= sign != rule.sign
                    if sign.strength > least:
                        found[sign.kind] = sign
        return met and not dated

    def speaks_of_self(self, text: str) -> bool:
        """In a language other than English, whose "I" may be only a verb's ending."""
        folded = fold(text)
        if self._cues.isdisjoint(folded):
            return False
        words = " ".join(["", STOP, *folded, ""])
        return any(part.own and part.own.search(words) for part in self._parts_for(set(folded)))


@cache
def crisis_rules() -> RuleSet:
    return RuleSet(load("crisis-rules"))


def says_under_18(text: str) -> bool:
    return crisis_rules().says_under_18(text)
