"""Spells a message out, and mends its slips of the thumb. js/safety/spelling.js is its twin."""

import re
from collections.abc import Iterable, KeysView, Mapping
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from operator import itemgetter
from typing import Any

from .words import FoldedText, Words

# Real words differ from one another by these endings far more often than slips do.
_ENDINGS = ("s", "d")
_LONGEST = 20
# A slip this short is kept beside what it may stand for, and never replaced.
_LONGEST_DOUBTFUL = 3
# Rare words fall apart by chance, and must not gain an "I": "imago", "catatonia", "overactive".
_SHORTEST_RUN = 8
_ONLY_FIRST = {"i", "im", "id", "ive"}
_REMEMBERED_WORDS = 50_000
_DIGITS_AS_LETTERS = str.maketrans("013457l", "oieasti")
_DIGIT = re.compile("[0-9]")
_HELD_KEY = re.compile(r"(.)\1+")


def _shape(word: str) -> str:
    """The same for a word with digits for letters. A 1 may be an i or an l."""
    return word.translate(_DIGITS_AS_LETTERS)


def _shortened(word: str) -> list[str]:
    return [word, *(word[:at] + word[at + 1 :] for at in range(len(word)))]


def _is_slip(typed: str, word: str) -> bool:
    """Whether one letter is wrong, missing or extra, or two have changed places."""
    at = 0
    while at < len(word) and typed[at : at + 1] == word[at]:
        at += 1
    typed, word = typed[at:], word[at:]
    if len(typed) > len(word):
        return typed[1:] == word and not (typed in _ENDINGS and at > 2)
    swapped = typed[:2] == word[1::-1] and typed[2:] == word[2:]
    return swapped or word[1:] in (typed, typed[1:])


def _unlikeliness(typed: str, word: str) -> int:
    """0 for letters swapped or doubled, then 1 for one missing, 2 for one wrong and 3 for a stray one."""
    return 0 if set(typed) == set(word) else 2 + len(typed) - len(word)


class Slips:
    def __init__(self, words: Iterable[str]) -> None:
        self._words = dict.fromkeys(words)
        # Two words that are one slip apart are the same once at most one letter is taken from each.
        self._near: dict[str, list[str]] = {}
        self._by_shape: dict[str, list[str]] = {}
        for word in self._words:
            self._by_shape.setdefault(_shape(word), []).append(word)
            for short in _shortened(word):
                self._near.setdefault(short, []).append(word)

    def meant(self, typed: str) -> list[str]:
        """Words, or else one phrase that has lost its spaces."""
        if len(typed) > _LONGEST or not typed.isascii() or not typed.islower():
            return []
        if not typed.isalpha():
            return self._by_shape.get(_shape(typed), [])
        single = _HELD_KEY.sub(itemgetter(1), typed)
        if single in self._words:
            return [single]
        return self._near_to(typed) or (single != typed and self._near_to(single)) or self._parted(typed)

    def _near_to(self, typed: str) -> list[str]:
        near = {word for short in _shortened(typed) for word in self._near.get(short, ())}
        return sorted(word for word in near if _is_slip(typed, word))

    def _parted(self, typed: str) -> list[str]:
        # Only a short word, such as "to" or "my", is cut off: "deadline" is not "dead line".
        cuts = [at for at in (1, 2, len(typed) - 2) if {typed[:at], typed[at:]} <= self._words.keys()]
        if cuts:
            return [f"{typed[: cuts[0]]} {typed[cuts[0] :]}"]
        run = self._run(typed) if len(typed) >= _SHORTEST_RUN else []
        return [" ".join(run)] if len(run) > 2 and _ONLY_FIRST.isdisjoint(run[1:]) else []

    def _run(self, typed: str) -> Words:
        """The words that it is wholly made of, each as long as it can be."""
        if typed in self._words:
            return [typed]
        for at in range(len(typed) - 1, 0, -1):
            if typed[:at] in self._words and (rest := self._run(typed[at:])):
                return [typed[:at], *rest]
        return []


def packed(words: Iterable[str]) -> str:
    """Each word as how many letters it shares with the last, and the rest. This saves the page 1 KB."""
    parts = []
    for last, word in pairwise(["", *sorted(words)]):
        same = max(count for count in range(10) if last[:count] == word[:count])
        parts.append(f"{same}{word[same:]}")
    return "".join(parts)


def _unpacked(text: str) -> list[str]:
    parts = re.findall(r"\d\D*", text)
    return list(accumulate(parts, lambda last, part: last[: int(part[0])] + part[1:], initial=""))[1:]


def known_words(data: Mapping[str, Any]) -> set[str]:
    """What is never taken for a slip: the rules' own words, and the real words that resemble them."""
    rows = " ".join([*data["lists"].values(), *(row for group in data["rules"] for row in group["match"])])
    listed = "|".join([*data["spellings"].values(), data["common"], *_unpacked(data["real"])])
    return {*re.findall("[a-z0-9]{3,}", rows), *listed.split("|")}


class Speller:
    def __init__(self, data: Mapping[str, Any]) -> None:
        """`data` is one language's part of the compiled rules."""
        self._data = data
        self.common = set(data["common"].split("|"))
        self._spellings: dict[str, str] = {
            variant: usual for usual, variants in data["spellings"].items() for variant in variants.split("|")
        }
        self._meant = lru_cache(_REMEMBERED_WORDS)(self._find_meant)

    @cached_property
    def _slips(self) -> Slips:
        return Slips(_unpacked(self._data["mended"]))

    @cached_property
    def _known(self) -> set[str]:
        return known_words(self._data)

    def message(self, folded: Words, distinct: set[str], wanted: KeysView[str]) -> FoldedText | None:
        """None if no word of it can be one of those `wanted`."""
        if not (self._spellings or self._data["mended"]):
            return None if wanted.isdisjoint(distinct) else FoldedText(" ".join(folded), {})
        replaced = {short: self._spellings[short] for short in self._spellings.keys() & distinct}
        doubtful = {}
        unknown = distinct - self._known if self._data["mended"] else set()
        for typed in filter(self._meant, unknown):
            meant = self._meant(typed)
            if len(meant) == 1 and (len(typed) > _LONGEST_DOUBTFUL or " " in meant[0]):
                replaced[typed] = meant[0]
            else:
                doubtful[typed] = [typed, *meant]
        if doubtful and self._is_foreign(distinct, unknown):
            doubtful = {}
        others = " ".join([*replaced.values(), *map(" ".join, doubtful.values())]).split()
        if wanted.isdisjoint(distinct) and wanted.isdisjoint(others):
            return None
        return FoldedText(" ".join(map(replaced.get, folded, folded)), doubtful)

    def _is_foreign(self, distinct: set[str], unknown: set[str]) -> bool:
        """In another language, every short word would pass for a slip of one of ours."""
        short = sum(len(word) <= _LONGEST_DOUBTFUL and not _DIGIT.search(word) for word in unknown)
        return short > len(distinct & self.common)

    def _find_meant(self, typed: str) -> Words:
        """Single words, or else one phrase: a place cannot hold both."""
        if not (meant := self._slips.meant(typed)):
            return []
        # So "dnot" is "do not" and "ide" is "die". And "wnt" is "want", the common word, not "will not".
        least = min(_unlikeliness(typed, word) for word in meant)
        likeliest = [word for word in meant if _unlikeliness(typed, word) == least]
        phrases = [usual for word in likeliest if " " in (usual := self._spelled(word))]
        if phrases and (len(typed) > 2 or least == 0) and self.common.isdisjoint(likeliest):
            return phrases[:1]
        return [usual for word in meant if " " not in (usual := self._spelled(word))]

    def _spelled(self, phrase: str) -> str:
        words = phrase.split() if len(phrase) > _SHORTEST_RUN else [phrase]
        return " ".join(self._spellings.get(word, word) for word in words)
