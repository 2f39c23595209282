"""Tells the language of each message from its commonest words, or from its script.

A general detector would add megabytes to the page and take longer than the whole quick read.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, filterfalse, repeat
from math import log
from sys import byteorder
from typing import NamedTuple

from ..lang.grammar import ENGLISH
from ..lang.profiles import own_profiles, profiles
from ..models import Turn
from .folding import plain

# A longer message is sampled at its start, middle and end.
_SAMPLE = 240
# A word scores log(this / its rank), in quarters, so 7.6 for a language's commonest and 2.3 for its 400th.
_RAREST_RANK = 4000
_UNIT = 4
# The lead with which a message stands by itself, and with which it overrules its neighbours.
_SURE, _OVERRULES = 9 * _UNIT, 7 * _UNIT
# The lead that is enough where no message is sure.
_LIKELY, _LIKELY_IF_NOT_ENGLISH = 4 * _UNIT, 3 * _UNIT
# Taking a language for one that we do not read would leave a message unread, so those start behind.
_HANDICAP = 4 * _UNIT
_LEAST_SHARE_KNOWN = 0.2
_LANE_BYTES = 2

WORD = re.compile(r"[^\W\d_]+")
# No other language has these, so most English is told without the table.
_ONLY_ENGLISH = frozenset(
    """the and you that it with this are have not what your can how they would there if like just
    about when which why i'm don't it's you're that's from been were should could""".split()  # noqa: SIM905
)
_CODE_SIGN = re.compile(r"(?m)[={}\\]|://|;$|\w[_(\[]\w")
# English has Los Angeles and El Paso.
_NAME = re.compile(r" [A-Z][a-z]+")
# In runs, so that Greek in a formula does not count.
_OTHER_SCRIPT = re.compile(r"[\u0370-\u03ff]{3,}|[\u0400-\u1dff\u3040-\ud7af]{2,}")
_LATIN = re.compile("[A-Za-z]")


class _Guess(NamedTuple):
    sure: str | None
    # For each language, in the order of `profiles`.
    scores: Sequence[int] = ()
    # It has letters that English lacks, and none of its common words.
    not_english: bool = False


def set_languages(turns: Sequence[Turn]) -> None:
    for turn, language in zip(turns, languages_of([turn.text for turn in turns]), strict=True):
        if turn.language != language:
            turn.language = language


def languages_of(texts: Sequence[str]) -> list[str | None]:
    """Of the messages of one conversation. One that is too short to tell takes its neighbours'."""
    guesses = list(map(_guess, texts))
    sure = [guess.sure for guess in guesses]
    if not any(sure):
        return [_likeliest(guesses)] * len(texts)
    before = accumulate(sure, _latest)
    after = reversed(list(accumulate(reversed(sure), _latest)))
    return [
        guess.sure or _among(guess, [each for each in neighbours if each])
        for guess, *neighbours in zip(guesses, before, after, strict=True)
    ]


def sure_language(text: str) -> str | None:
    return _guess(text).sure


def _latest(earlier: str | None, later: str | None) -> str | None:
    return later or earlier


def _guess(text: str) -> _Guess:
    sample = _sample(text)
    runs = sample.lower().split()
    if len(_ONLY_ENGLISH.intersection(runs)) * 10 >= len(runs) + 10:
        return _Guess(ENGLISH)
    if not sample.isascii() and (language := _by_script(sample)):
        return _Guess(language)
    if _CODE_SIGN.search(sample):
        sample = "\n".join(filterfalse(_CODE_SIGN.search, sample.split("\n")))
    words = set(WORD.findall(_NAME.sub("", sample).lower()))
    known = _table().keys() & words
    # Single letters may be algebra, and a few matches among many words are chance.
    if len(known) < len(words) * _LEAST_SHARE_KNOWN or max(map(len, known), default=0) < 2:
        return _Guess(None)
    scores = _scores(known)
    best, lead = _leader(scores)
    not_english = scores[_lanes()[ENGLISH]] == _HANDICAP and not all(map(str.isascii, words))
    return _Guess(best if lead >= _SURE and len(known) > 2 else None, scores, not_english)


def _sample(text: str) -> str:
    if "```" in text:
        text = " ".join(text.split("```")[::2])
    if len(text) <= _SAMPLE:
        return text
    size, middle = _SAMPLE // 3, len(text) // 2
    # Half a word could be a whole one in another language.
    parts = (f" {text[:size]}", text[middle : middle + size], f"{text[-size:]} ")
    return "\n".join(part[part.find(" ") + 1 : part.rfind(" ")] for part in parts)


def _by_script(sample: str) -> str | None:
    letters = "".join(_OTHER_SCRIPT.findall(sample))
    if len(letters) < 4 or len(letters) <= len(_LATIN.findall(sample)) / 2:
        return None
    scores = _scores(set(WORD.findall(sample.lower())))
    fits = {
        code: (len(script.findall(letters)), scores[_lanes()[code]]) for code, script in _scripts().items()
    }
    best = max(fits, key=fits.__getitem__)
    return best if fits[best][0] else None


def _scores(words: set[str]) -> list[int]:
    total = sum(map(_table().get, words, repeat(0)), _head_start())
    return memoryview(total.to_bytes(_LANE_BYTES * len(_lanes()), byteorder)).cast("H").tolist()


def _leader(scores: Sequence[int]) -> tuple[str, int]:
    """The best language and its lead. One that we do not read need only lead those that we do."""
    top, own = max(scores), len(own_profiles())
    at = scores.index(top)
    return _codes()[at], top - (max(scores[:own]) if at >= own else sorted(scores)[-2])


def _among(guess: _Guess, neighbours: list[str]) -> str:
    if not (scores := guess.scores):
        return neighbours[0]
    nearest = max(neighbours, key=lambda code: scores[_lanes()[code]])
    best, lead = _leader(scores)
    if guess.not_english and nearest == ENGLISH and lead >= _LIKELY_IF_NOT_ENGLISH:
        return best
    return best if lead >= _LIKELY and max(scores) - scores[_lanes()[nearest]] >= _OVERRULES else nearest


def _likeliest(guesses: Sequence[_Guess]) -> str | None:
    together = [sum(lane) for lane in zip(*(guess.scores for guess in guesses if guess.scores), strict=True)]
    best, lead = _leader(together) if together else (None, 0)
    return best if lead >= _LIKELY else None


@cache
def _codes() -> list[str]:
    return list(profiles())


@cache
def _lanes() -> dict[str, int]:
    return {code: lane for lane, code in enumerate(_codes())}


@cache
def _scripts() -> dict[str, re.Pattern[str]]:
    return {code: re.compile(f"[{each.letters}]") for code, each in profiles().items() if each.letters}


@cache
def _head_start() -> int:
    return sum(_HANDICAP << 8 * _LANE_BYTES * lane for lane in range(len(own_profiles())))


@cache
def _table() -> dict[str, int]:
    """Each word's scores in all languages, side by side in one integer, so that one sum adds them all."""
    table: dict[str, int] = {}
    for lane, (code, profile) in enumerate(profiles().items()):
        words = profile.words.split()
        scores = dict(zip(words, _by_rank(len(words)), strict=True))
        if code in own_profiles():
            # People leave accents out.
            scores = {plain(word): score - _UNIT for word, score in reversed(scores.items())} | scores
        for word, score in scores.items():
            table[word] = table.get(word, 0) + (score << 8 * _LANE_BYTES * lane)
    return table


@cache
def _by_rank(count: int) -> list[int]:
    return [max(_UNIT, round(_UNIT * log(_RAREST_RANK / rank))) for rank in range(2, count + 2)]
