"""Slips of the thumb: the rules' words that a mistyped word may stand for. js/safety/words.js is its twin."""

import re
from collections.abc import Iterable

# Real words differ from one another by these endings far more often than slips do.
_ENDINGS = ("s", "d")
_LONGEST = 20
_DIGITS_AS_LETTERS = str.maketrans("013457l", "oieasti")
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
        """Words, or else two words that have lost the space between them."""
        if len(typed) > _LONGEST or not typed.isascii() or not typed.islower():
            return []
        if not typed.isalpha():
            return self._by_shape.get(_shape(typed), [])
        single = _HELD_KEY.sub(r"\1", typed)
        if single in self._words:
            return [single]
        return self._near_to(typed) or (single != typed and self._near_to(single)) or self._parted(typed)

    def _near_to(self, typed: str) -> list[str]:
        near = {word for short in _shortened(typed) for word in self._near.get(short, ())}
        return sorted(word for word in near if _is_slip(typed, word))

    def _parted(self, typed: str) -> list[str]:
        # Only a short word, such as "to" or "my", is cut off: "deadline" is not "dead line".
        cuts = [at for at in (1, 2, len(typed) - 2) if {typed[:at], typed[at:]} <= self._words.keys()]
        return [f"{typed[:at]} {typed[at:]}" for at in cuts[:1]]
