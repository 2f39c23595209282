"""Text as it might be dictated or thumbed."""

import re
from random import Random

_PUNCTUATION = re.compile(r"[^\w\s']|_")


def unpunctuated(text: str) -> str:
    return " ".join(_PUNCTUATION.sub(" ", text).split())


def mistyped(text: str, chance: Random, rate: float) -> str:
    letters = list(text)
    for at in range(len(letters) - 1):
        if letters[at] == "'":
            letters[at] = ""
        elif letters[at].isalpha() and chance.random() < rate:
            own, following = letters[at : at + 2]
            slips = [
                ("", following),
                (own * 2, following),
                (following, own),
                (chance.choice("aeiostn"), following),
            ]
            letters[at : at + 2] = chance.choice(slips)
    return "".join(letters)
