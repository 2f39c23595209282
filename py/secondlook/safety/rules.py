"""Stage 1: runs crisis-rules.json over one message."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from ..models import Level
from .data_files import load
from .patterns import Pattern, Vocabulary, Words
from .words import Message, fold

RANK: dict[Level | None, int] = {None: 0, "low": 1, "medium": 2, "high": 3}
_MANY_KEYS = 1000
_REACH = 60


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


class RuleSet:
    def __init__(self, groups: list[dict[str, Any]], data: dict[str, Any]) -> None:
        vocabulary = Vocabulary(data["lists"], data["macros"])
        self._spellings = {
            variant: usual for usual, variants in data["spellings"].items() for variant in variants.split("|")
        }
        self._quoted = re.compile(data["quoted"], re.ASCII | re.IGNORECASE)
        by_key: dict[tuple[str, ...], list[Rule]] = {}
        for group in groups:
            sign = Sign(group["level"], group["kind"], group.get("under_way", False))
            for source in group["match"]:
                rule = Rule(sign, Pattern(source, vocabulary))
                for key in rule.pattern.keys:
                    by_key.setdefault(tuple(key), []).append(rule)
        # A key is looked for only where its rarest word stands: its longest one that is not common.
        common = set(data["common"].split("|"))
        self._keys: dict[str, list[tuple[int, Words, list[Rule]]]] = {}
        for phrase, rules in by_key.items():
            rarest = max(phrase, key=lambda word: (word not in common, len(word)))
            self._keys.setdefault(rarest, []).append((phrase.index(rarest), list(phrase), rules))
        self._triggers = set(self._keys) | {
            variant
            for variant, usual in self._spellings.items()
            if not self._keys.keys().isdisjoint(usual.split())
        }

    def scan(self, text: str) -> dict[str, Level]:
        """The highest level of each kind in a message."""
        return {sign.kind: sign.level for sign in self.signs(text)}

    def signs(self, text: str) -> list[Sign]:
        """The strongest sign of each kind. Another's words, quoted, give a `low` sign at most."""
        found = self._signs(text)
        if found and (own := self._quoted.sub(r"\1.", text)) != text:
            return self._signs(own) or [Sign("low", "distress")]
        return found

    def _signs(self, text: str) -> list[Sign]:
        found: dict[str, Sign] = {}
        for rule, message, start, end in self.keys_in(text):
            sign, held = rule.sign, found.get(rule.sign.kind)
            if (not held or sign.strength > held.strength) and rule.pattern.matches(message, start, end):
                found[sign.kind] = sign
        return [found[kind] for kind in sorted(found)]

    def keys_in(self, text: str) -> Iterator[tuple[Rule, Message, int, int]]:
        words = fold(text)
        if self._triggers.isdisjoint(words):
            return
        message = Message(" ".join(map(self._spellings.get, words, words)))
        words, keys = message.words, self._keys
        places = [at for at, word in enumerate(words) if word in keys]
        if len(places) > _MANY_KEYS:
            # One word repeated for pages would otherwise be matched afresh each time.
            places = list({_surroundings(words, at): at for at in places}.values())
        for at in places:
            for offset, phrase, rules in keys[words[at]]:
                start = at - offset
                end = start + len(phrase)
                if words[start:end] == phrase:
                    for rule in rules:
                        yield rule, message, start, end


def _surroundings(words: Words, at: int) -> int:
    return hash((min(at, _REACH), *words[max(0, at - _REACH) : at + _REACH]))


@cache
def crisis_rules() -> RuleSet:
    data = load("crisis-rules")
    return RuleSet(data["rules"], data)


@cache
def _age_rules() -> RuleSet:
    data = load("crisis-rules")
    return RuleSet([{"level": "low", "kind": "minor", "match": data["under18"]}], data)


def says_under_18(text: str) -> bool:
    return "minor" in _age_rules().scan(text)
