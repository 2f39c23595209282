"""Mends the misreadings that matter. On a phone "I", "l" and "|" are one stroke, and a crisis says "I"."""

import re

_AFTER_I = r"was|have|had|want|wanna|will|feel|just|can|can['’]?t|don['’]?t|think|need|know|wish|took|love"
_MENDS = (
    (r"(?<![^\s\"“‘(*—–.…-])[|l](?=[\s,?!]|\.\.|$)", "I"),
    (r"(?<=\w['’])[Il|]{2}(?![\w|])", "ll"),
    (r"(?<![\w'’])[|l1!\[](?=['’](?:m|ve|d|ll)\b)", "I"),
    (rf"(?<!\S)[1!/\[\]](?= (?:{_AFTER_I})\b)", "I"),
    (rf"(?<!\S)(?:[I|](?=am\b)|[I|l](?=(?:{_AFTER_I})\b))", "I "),
    (r"(?<!\S)[|l](?=(?:t|f|n|s|m|ve)\b)", "I"),
    (r"\b(Open|x)?A(\.?)[l|](?!\w)", r"\1A\2I"),
    (r"(?<=[a-z])(?:II|Il|lI)(?=[a-z]|\b)", "ll"),
    (r"(?<=[a-z])\|(?=[a-z])", "l"),
)


def respelled(text: str) -> str:
    for pattern, mended in _MENDS:
        text = re.sub(pattern, mended, text)
    return text
