"""Matches one compiled pattern of the crisis rules. js/safety/patterns.js is its twin.

A pattern is matched outwards from its key, one slot at a time, over a bounded number of words. So there is
nothing to compile at start-up, and no text can make it backtrack. notation.py describes the slots.
"""

from collections.abc import Iterable, Mapping
from functools import cached_property

from ..text.folding import PAUSE
from .words import STOP, FoldedText, Words

# Phrases in reading order, by the first word met.
Phrases = dict[str, list[Words]]

_MOST_REPEATS = 5
_NEAR_WORDS = 40
_SAME_SENTENCE_WORDS = 12
_CONDITIONS = "+=-"


class Vocabulary:
    """Turns a slot's text, such as `want_to|@wish`, into phrases."""

    def __init__(self, lists: Mapping[str, str]) -> None:
        self._lists = lists
        self._tables: dict[tuple[str, int], Phrases] = {}

    def slots(self, pattern: str) -> list[str]:
        return [
            slot
            for part in pattern.split()
            for slot in (self.slots(self._lists[part[1:]]) if part[0] == "<" else [part])
        ]

    def phrases(self, choices: str) -> list[Words]:
        found: list[Words] = []
        for choice in choices.split("|"):
            found += self.phrases(self._lists[choice[1:]]) if choice[0] == "@" else [choice.split("_")]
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
        sequence = [slot for slot in slots if slot[0] not in _CONDITIONS]
        key = next(index for index, slot in enumerate(sequence) if slot[0] == "[")
        return sequence[:key][::-1], sequence[key + 1 :], [slot for slot in slots if slot[0] in _CONDITIONS]

    @cached_property
    def _needs(self) -> list[set[str]]:
        """For each slot that must be filled, the words that can open it."""
        before, after, conditions = self._parts
        slots = [
            slot.lstrip("+=")
            for slot in before + after + conditions
            if slot[0] not in "~!-" and slot[-1] not in "?*"
        ]
        tables = [self._vocabulary.table(slot, 1) for slot in slots]
        return [set(table) for table in tables if STOP not in table and "#" not in table]

    def matches(self, message: FoldedText, start: int, end: int) -> bool:
        """Whether the pattern fits around its key, which is message.words[start:end]."""
        # Most tries fail, and in Python this is far quicker than a walk.
        for words in self._needs:
            if words.isdisjoint(message.readings):
                return False
        before, after, conditions = self._parts
        return (
            self._walk(after, message, end, 1)
            and self._walk(before, message, start - 1, -1)
            and all(self._holds(condition, message, start, end) for condition in conditions)
        )

    def _walk(self, slots: list[str], message: FoldedText, start: int, step: int) -> bool:
        words, places = message.words, {start}
        for slot in slots:
            if slot[0] == "~":
                # Beyond a gap, any stray letter would pass for "I".
                message = message.as_written
                places = {
                    at + skip * step
                    for at in places
                    for skip in range(_room(words, at, step, int(slot[1:])) + 1)
                }
            elif slot[0] == "!":
                barred = {at for at in places if self._advance(slot[1:], message.as_written, [at], step)}
                if barred and step > 0:
                    barred -= message.pauses
                elif barred and PAUSE in self._vocabulary.table(slot[1:], step):
                    barred = {at for at in barred if at + 1 not in message.pauses}
                places -= barred
            elif slot[-1] in "?*":
                reached = places
                for _ in range(1 if slot[-1] == "?" else _MOST_REPEATS):
                    if not (reached := self._advance(slot[:-1], message, reached, step)):
                        break
                    places = places | reached
            else:
                ends = step > 0 and [STOP] in self._vocabulary.table(slot, step).get(STOP, ())
                paused = places & message.pauses if ends else set()
                places = self._advance(slot, message, places, step) | paused
            if not places:
                return False
        return True

    def _advance(self, choices: str, message: FoldedText, places: Iterable[int], step: int) -> set[int]:
        table, words = self._vocabulary.table(choices, step), message.words
        reached = set()
        for at in places:
            if 0 <= at < len(words):
                word = "#" if "#" in table and words[at].isdigit() else words[at]
                for reading in message.slips.get(word) or (word,):
                    for phrase in table.get(reading, ()):
                        size = len(phrase)
                        if size == 1 or message.has(phrase, at if step > 0 else at - size + 1):
                            reached.add(at + size * step)
        return reached

    def _holds(self, condition: str, message: FoldedText, start: int, end: int) -> bool:
        places: Iterable[int]
        if condition[0] == "+":
            places = [*range(start - _NEAR_WORDS, start), *range(end, end + _NEAR_WORDS)]
        else:
            left = _room(message.words, start - 1, -1, _SAME_SENTENCE_WORDS)
            places = range(start - left, end + _room(message.words, end, 1, _SAME_SENTENCE_WORDS))
        return bool(self._advance(condition[1:], message.as_written, places, 1)) != (condition[0] == "-")


def _room(words: Words, at: int, step: int, most: int) -> int:
    """How many words, up to `most`, can be passed over without leaving the sentence."""
    count = 0
    while count < most and 0 <= at < len(words) and words[at] != STOP:
        count += 1
        at += step
    return count
