"""Folds text to plain words. js/safety/sentinel.js does the same, and a test holds the two equal."""

import re
import string
import unicodedata
from functools import cached_property
from itertools import accumulate

STOP = "."
PAUSE = ","

_APOSTROPHES = re.compile("[\u00b4\u02bc\u2018\u2019\u2032]")
# Accents, soft hyphens and invisible characters.
_UNSEEN = re.compile("[\u00ad\u0300-\u036f\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff]")
_FOREIGN = re.compile(r"[^\x00-\x7f]+")
_KEPT = dict(zip(string.ascii_letters, string.ascii_lowercase * 2, strict=True))
_KEPT |= {digit: digit for digit in string.digits} | dict.fromkeys(".!?;", STOP)
_KEPT |= dict.fromkeys(",(\n", PAUSE) | {"$": "s", "@": "a"}
_TABLE = "".join(_KEPT.get(chr(code), " ") for code in range(256)).encode()


def fold(text: str) -> list[str]:
    """Lower-case ASCII words without apostrophes, with a mark for each pause and each sentence's end."""
    if not text.isascii():
        text = _UNSEEN.sub("", unicodedata.normalize("NFKD", _APOSTROPHES.sub("", text)))
        text = _FOREIGN.sub(" ", text.replace("ß", "ss"))
    # One line break may only be wrapping, so like an ellipsis it is a pause and ends no sentence.
    raw = text.encode().replace(b"\r", b"").replace(b"...", b",").replace(b"\n\n", b".")
    return raw.translate(_TABLE, b"'`*").decode().replace(STOP, " . ").replace(PAUSE, " , ").split()


class Message:
    """Folded words. Pauses are kept aside, so that a phrase is found across one."""

    def __init__(self, folded: str) -> None:
        self._folded = f"{STOP} {folded} {STOP}"
        self.words = self._folded.replace(PAUSE, "").split()

    @cached_property
    def pauses(self) -> set[int]:
        """The places of the words that follow a pause."""
        return set(accumulate(len(clause.split()) for clause in self._folded.split(PAUSE)[:-1]))
