"""Guesses which words of a text are people's names, from capitals and from the words before them."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache

from ...lang.grammar import ENGLISH, everyday_words
from ...text.names import name_words

_WORD = re.compile(r"(?<![\w@/'’])[^\W\d_]{2,30}(?![\w@])|\b[OD]['’][A-Z][^\W\d_]{1,30}")
_RELATION, _TITLE = ("|".join(sorted(name_words(each))) for each in ("relations", "titles"))
_INTRODUCED = re.compile(
    rf"\b(?i:(?:my|our|his|her) (?:\w+ )?(?:son|{_RELATION}),?|name is|call me|(?:{_TITLE})\.?)"
    r" (?=([^\W\d_]{2,30})\b)"
)
_INSIDE_A_SENTENCE = re.compile(r"(?<!\w)[a-z]+,? $")


def likely_names(texts: Iterable[str]) -> list[str]:
    """The likeliest first: those introduced as a person, then unusual words with a capital."""
    written: Counter[str] = Counter()
    inside: set[str] = set()
    introduced: set[str] = set()
    for text in texts:
        introduced.update(_INTRODUCED.findall(text))
        for match in _WORD.finditer(text):
            written[word := match[0]] += 1
            if word[0].isupper() and _INSIDE_A_SENTENCE.search(
                text, max(0, match.start() - 20), match.start()
            ):
                inside.add(word)

    def is_name(word: str) -> bool:
        lower, capital = word.lower(), word[0].isupper() and not word.isupper()
        if lower in name_words("not-people"):
            return False
        if is_everyday(lower):
            return capital and (word in introduced or (word in inside and lower not in written))
        return word in introduced or (capital and (word in inside or lower not in written))

    def doubt(word: str) -> tuple[bool, bool, bool, int]:
        return word not in introduced, is_everyday(word.lower()), word not in inside, -written[word]

    once: dict[str, str] = {}
    for word in sorted(filter(is_name, written), key=doubt):
        once.setdefault(word.lower(), word)
    return list(once.values())


def is_everyday(word: str) -> bool:
    # "Didn" is what comes before the apostrophe.
    stems = (word, word.removesuffix("s"), word.removesuffix("n") if word.endswith(("dn", "sn")) else word)
    return not _everyday().isdisjoint(stems)


@cache
def _everyday() -> frozenset[str]:
    return frozenset(everyday_words(ENGLISH))
