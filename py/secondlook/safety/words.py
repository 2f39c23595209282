"""A message as the crisis rules read it. js/safety/spelling.js is its twin."""

import re
import string
from collections.abc import Mapping
from copy import copy
from functools import cached_property
from itertools import accumulate

from ..text.folding import PAUSE, plain

Words = list[str]

STOP = "."

_DASH = re.compile("[\u2013\u2014]")
_FOREIGN_MARK = re.compile(r"[^\w\x00-\x7f]")
_FOREIGN_WORD = re.compile(r"[^\x00-\x7f]+")
_KEPT = {kept: kept for kept in string.ascii_lowercase + string.digits} | dict.fromkeys(".!?;", STOP)
_KEPT |= dict.fromkeys(",(\n", PAUSE) | {"$": "s", "@": "a"}
_TABLE = "".join(_KEPT.get(chr(code), " ") for code in range(128)).encode() + bytes(range(128, 256))


def fold(text: str) -> Words:
    """Plain words without apostrophes, with a mark for each pause and each sentence's end."""
    text = plain(text)
    if not text.isascii():
        text = _FOREIGN_WORD.sub(r" \g<0> ", _FOREIGN_MARK.sub(" ", _DASH.sub(PAUSE, text)))
    # One line break may only be wrapping, so like an ellipsis it is a pause and ends no sentence.
    raw = text.encode().replace(b"\r", b"").replace(b"...", b",").replace(b" - ", b",").replace(b"\n\n", b".")
    return raw.translate(_TABLE, b"'*").decode().replace(STOP, " . ").replace(PAUSE, " , ").split()


class FoldedText:
    """Folded words. Pauses are kept aside, so that a phrase is found across one."""

    def __init__(self, folded: str, slips: Mapping[str, Words]) -> None:
        self._folded = f"{STOP} {folded} {STOP}"
        self.words = self._folded.replace(PAUSE, "").split()
        # What each doubtful word may stand for, itself first.
        self.slips = slips

    @cached_property
    def pauses(self) -> set[int]:
        """The places of the words that follow a pause."""
        return set(accumulate(len(clause.split()) for clause in self._folded.split(PAUSE)[:-1]))

    @cached_property
    def as_written(self) -> "FoldedText":
        """For exceptions and conditions: a guess at a slip must never be what silences a rule."""
        if not self.slips:
            return self
        certain = copy(self)
        certain.slips = {}
        return certain

    @cached_property
    def readings(self) -> set[str]:
        """Every word that some place may hold."""
        return set(self.words).union(*self.slips.values())

    def has(self, phrase: Words, start: int) -> bool:
        written = self.words[start : start + len(phrase)]
        if written == phrase:
            return True
        if len(written) != len(phrase) or self.slips.keys().isdisjoint(written):
            return False
        return all(word in self.slips.get(seen, (seen,)) for seen, word in zip(written, phrase, strict=True))
