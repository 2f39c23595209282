"""Tells a plain yes or no from any other answer."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from operator import itemgetter

from ..lang.grammar import ENGLISH
from ..text import sentence_spans
from ..text.folding import PAUSE, QUESTION
from .word_lists import languages_listing, lists_in, words_in

_CLAUSE_END = "clause-end"
_LONGEST_PHRASE = 4
_OTHER = "other"
_DENYING = {"no", "bare-no", "negation"}
_SYMBOLS = str.maketrans({"👍": " yes ", "✅": " yes ", "👎": " no ", "❌": " no ", "/": ", "})
_STRETCHED = re.compile(r"([a-z])\1+")


def agrees(answer: str, expected: Sequence[str | None] = ()) -> bool | None:
    """True for a yes, False for a no, and None if it opens with neither, or goes on to take it back.

    `expected` are the languages that it is likeliest to be in.
    """
    first, *later = [parts for parts in _best_reading(answer, expected) if set(parts) != {"filler"}] or [
        [_OTHER]
    ]
    verdict = _opening_verdict(first) if _OTHER in first else _verdict(first)
    against = {"unsure", *_DENYING} if verdict else {"unsure", "yes", "verb", "knowing"}
    taken_back = any(
        _OTHER not in parts and against.intersection(parts) and _verdict(parts) is not verdict
        for parts in later
    )
    return None if taken_back else verdict


def only_answers(words: Sequence[str]) -> bool:
    """Whether these words say no more than yes, no or not sure."""
    return _OTHER not in _parts(
        _unstretched([word for word in words if word not in _clause_ends(ENGLISH)]), ENGLISH
    )


def _best_reading(answer: str, expected: Sequence[str | None]) -> list[list[str]]:
    """The one that leaves fewest words unknown. A language that is not expected has to know them all."""
    readings = []
    for language in dict.fromkeys([*expected, ENGLISH, *languages_listing("answers")]):
        if language and language in languages_listing("answers"):
            clauses = list(_clauses(answer, language))
            unknown = sum(parts.count(_OTHER) for parts in clauses)
            if not unknown or language in (*expected, ENGLISH):
                readings.append((unknown, clauses))
    return min(readings, key=itemgetter(0))[1]


def _verdict(parts: Sequence[str]) -> bool | None:
    """Of a clause that holds nothing but an answer."""
    if "unsure" in parts:
        return None
    denial = next((at for at, part in enumerate(parts) if part in _DENYING), None)
    if denial is None:
        return True if {"yes", "stress", "verb", "knowing"}.intersection(parts) else None
    unclear = "yes" in parts or "knowing" in parts[denial:] or parts.count("negation") > 1
    # In "no I did", the two halves disagree.
    return None if unclear or (parts[-1] == "verb" and "negation" not in parts) else False


def _opening_verdict(parts: Sequence[str]) -> bool | None:
    """Of a clause that runs on into a statement. "Definitely not sleeping" is no denial."""
    lead = next(at for at, part in enumerate(parts) if part not in ("filler", "stress"))
    word, following = (*parts[lead : lead + 2], None)[:2]
    if word == "yes":
        return None if following in ("unsure", *_DENYING) else True
    if word == "no" or (word == "bare-no" and following in ("subject", "filler", *_DENYING)):
        return None if following in ("unsure", "yes") else False
    stressed = word == "subject" and "stress" in parts[:lead]
    return True if stressed and _DENYING.isdisjoint(parts) else None


def _clauses(answer: str, language: str) -> Iterator[list[str]]:
    """Each clause, as the parts that its words play."""
    text = answer.translate(_SYMBOLS)
    for start, end in sentence_spans(text):
        for is_end, words in groupby(
            words_in(text[start:end], language), _clause_ends(language).__contains__
        ):
            if not is_end:
                yield list(_parts(_unstretched(list(words)), language))


def _parts(words: tuple[str, ...], language: str) -> Iterator[str]:
    known, at = _phrases(language), 0
    while at < len(words):
        phrases = (words[at : at + length] for length in range(_LONGEST_PHRASE, 0, -1))
        phrase = next((each for each in phrases if each in known), words[at : at + 1])
        yield known.get(phrase, _OTHER)
        at += len(phrase)


def _unstretched(words: Sequence[str]) -> tuple[str, ...]:
    """So that "nooo" is "no"."""
    return tuple(_STRETCHED.sub(r"\1", word) for word in words)


@cache
def _clause_ends(language: str) -> frozenset[str]:
    return frozenset(words_in(lists_in("answers", language)[_CLAUSE_END], language)) | {PAUSE}


@cache
def _phrases(language: str) -> dict[tuple[str, ...], str]:
    return {(QUESTION,): "unsure"} | {
        _unstretched(words_in(phrase, language)): part
        for part, phrases in lists_in("answers", language).items()
        for phrase in phrases.split(",")
    }
