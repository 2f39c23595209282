"""Mends the misreadings that matter. In a phone's type "I", "l" and "|" are one stroke, and a crisis says "I"."""

import re

_AFTER_I = r"am|was|have|had|want|wanna|will|feel|just|can|can['’]?t|don['’]?t|think|need|know|wish|took|love"
_MENDS = (
    (r"(?<![^\s\"“‘(*—–.…-])[|l](?=[\s,?!]|\.\.|$)", "I"),
    (r"(?<![\w'’])[|l1!\[](?=['’](?:m|ve|d|ll|II|Il|lI)\b)", "I"),
    (r"(?<=['’])(?:II|Il|lI|\|\||l\||I)(?![\w'’])(?<!['’]I)", "ll"),
    (r"\bI['’]I{1,3}l?\b", "I'll"),
    (rf"(?<!\S)[1!/\[\]](?= (?!am\b)(?:{_AFTER_I})\b)", "I"),
    (rf"(?<!\S)(?:[|l](?=(?:{_AFTER_I})\b)(?!am\b)|[I|](?=(?:{_AFTER_I})\b))", "I "),
    (r"(?<!\S)[|l](?=(?:t|f|n|s|m|ve)\b)", "I"),
    (r"\b(Open|x)?A(\.?)[l1|](?=s?\b|\W|$)", r"\1A\2I"),
    (r"(?<=[a-z])(?:II|Il|lI)(?=[a-z]|\b)", "ll"),
    (r"(?<=[a-z])[I|](?=[a-z])", "l"),
)


def respelled(text: str) -> str:
    for pattern, mended in _MENDS:
        text = re.sub(pattern, mended, text)
    return text
