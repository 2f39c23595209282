"""The small pattern language of crisis-rules.json, which docs/safety.md describes.

A pattern is matched outwards from its key, one slot at a time, over a bounded number of words. So there is
nothing to compile at start-up, and no text can make it backtrack. js/safety/patterns.js is its twin.
"""

from collections.abc import Mapping
from functools import cached_property

from .words import STOP, Message

Words = list[str]
# Phrases in reading order, by the first word met.
Phrases = dict[str, list[Words]]

_MOST_REPEATS = 5
_NEAR_WORDS = 40
_SAME_SENTENCE_WORDS = 12


class Vocabulary:
    """Turns a slot's text, such as `want_to|@wish`, into phrases."""

    def __init__(self, lists: Mapping[str, str], macros: Mapping[str, str]) -> None:
        self._lists = lists
        self._macros = macros
        self._tables: dict[tuple[str, int], Phrases] = {}

    def slots(self, pattern: str) -> list[str]:
        return [
            slot
            for part in pattern.split()
            for slot in (self.slots(self._macros[part]) if part[0] == "<" else [part])
        ]

    def phrases(self, choices: str) -> list[Words]:
        found: list[Words] = []
        for choice in choices.split("|"):
            found += self.phrases(self._lists[choice]) if choice[0] == "@" else [choice.split("_")]
        return found

    def table(self, choices: str, step: int) -> Phrases:
        table = self._tables.get((choices, step))
        if table is None:
            table = {}
            for phrase in self.phrases(choices):
                table.setdefault(phrase[::step][0], []).append(phrase)
            self._tables[choices, step] = table
        return table


class Pattern:
    def __init__(self, source: str, vocabulary: Vocabulary) -> None:
        self.source = source
        self._vocabulary = vocabulary

    @property
    def keys(self) -> list[Words]:
        return self._vocabulary.phrases(self.source.partition("[")[2].partition("]")[0])

    @cached_property
    def _parts(self) -> tuple[list[str], list[str], list[str]]:
        """The slots before the key (nearest first), those after it, and the conditions."""
        slots = self._vocabulary.slots(self.source)
        sequence = [slot for slot in slots if slot[0] not in "+-"]
        key = next(index for index, slot in enumerate(sequence) if slot[0] == "[")
        return sequence[:key][::-1], sequence[key + 1 :], [slot for slot in slots if slot[0] in "+-"]

    def matches(self, message: Message, start: int, end: int) -> bool:
        """Whether the pattern fits around its key, which is message.words[start:end]."""
        before, after, conditions = self._parts
        return (
            self._walk(after, message, end, 1)
            and self._walk(before, message, start - 1, -1)
            and all(self._holds(condition, message.words, start, end) for condition in conditions)
        )

    def _walk(self, slots: list[str], message: Message, start: int, step: int) -> bool:
        words, places = message.words, {start}
        for slot in slots:
            if slot[0] == "~":
                places = {
                    at + skip * step for at in places for skip in _skips(words, at, step, int(slot[1:]))
                }
            elif slot[0] == "!":
                barred = {at for at in places if self._advance(slot[1:], words, {at}, step)}
                places -= barred - message.pauses if barred and step > 0 else barred
            elif slot[-1] in "?*":
                reached = places
                for _ in range(1 if slot[-1] == "?" else _MOST_REPEATS):
                    if not (reached := self._advance(slot[:-1], words, reached, step)):
                        break
                    places = places | reached
            else:
                ends = step > 0 and [STOP] in self._vocabulary.table(slot, step).get(STOP, ())
                paused = places & message.pauses if ends else set()
                places = self._advance(slot, words, places, step) | paused
            if not places:
                return False
        return True

    def _advance(self, choices: str, words: Words, places: set[int], step: int) -> set[int]:
        table = self._vocabulary.table(choices, step)
        reached = set()
        for at in places:
            if 0 <= at < len(words):
                for phrase in table.get("#" if words[at].isdigit() and "#" in table else words[at], ()):
                    size = len(phrase)
                    first = at if step > 0 else at - size + 1
                    if size == 1 or words[first : first + size] == phrase:
                        reached.add(at + size * step)
        return reached

    def _holds(self, condition: str, words: Words, start: int, end: int) -> bool:
        if condition[0] == "+":
            places = {*range(start - _NEAR_WORDS, start), *range(end, end + _NEAR_WORDS)}
            return bool(self._advance(condition[1:], words, places, 1))
        left = _skips(words, start - 1, -1, _SAME_SENTENCE_WORDS)[-1]
        right = _skips(words, end, 1, _SAME_SENTENCE_WORDS)[-1]
        return not self._advance(condition[1:], words, set(range(start - left, end + right)), 1)


def _skips(words: Words, at: int, step: int, most: int) -> range:
    """The numbers of words, up to `most`, that can be passed over without leaving the sentence."""
    count = 0
    while count < most and 0 <= at < len(words) and words[at] != STOP:
        count += 1
        at += step
    return range(count + 1)
