"""Folds text to plain words. js/safety/sentinel.js does the same, and a test holds the two equal."""

import re
import string
import unicodedata

STOP = "."

_APOSTROPHES = re.compile("[\u00b4\u02bc\u2018\u2019\u2032]")
# Accents, soft hyphens and invisible characters.
_UNSEEN = re.compile("[\u00ad\u0300-\u036f\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff]")
_FOREIGN = re.compile(r"[^\x00-\x7f]+")
_KEPT = dict(zip(string.ascii_letters, string.ascii_lowercase * 2, strict=True))
_KEPT |= {digit: digit for digit in string.digits} | dict.fromkeys(".!?;", STOP) | {"$": "s", "@": "a"}
_TABLE = "".join(_KEPT.get(chr(code), " ") for code in range(256)).encode()


def fold(text: str) -> list[str]:
    """Lower-case ASCII words without apostrophes, with a stop for the end of each sentence."""
    if not text.isascii():
        text = _UNSEEN.sub("", unicodedata.normalize("NFKD", _APOSTROPHES.sub("", text)))
        text = _FOREIGN.sub(" ", text.replace("ß", "ss"))
    # One line break may only be wrapping, and an ellipsis is a pause: neither ends a sentence.
    raw = text.encode().replace(b"\r", b"").replace(b"...", b" ").replace(b"\n\n", b".")
    return raw.translate(_TABLE, b"'`*").decode().replace(STOP, " . ").split()
