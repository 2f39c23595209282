"""Folds text to plain words: no case, accents, emphasis, or the language's contractions and slang.

    **I’m** here — aren't I?   ->   i am here , are not i ?

Each run of non-space characters folds on its own. So the result can be remembered per run, which makes
folding fast, and offsets into the original can be worked out later, for the few sentences that need them.
"""

import re
import unicodedata
from functools import cache, reduce
from operator import iadd
from sys import intern

from ..lang.grammar import ENGLISH, grammar

PAUSE = ","
QUESTION = "?"

_APOSTROPHES = re.compile("[‘’‛ʼ`´′]")
_TOKEN = re.compile(r"[^\W_]+(?:'[^\W_]+)*|[?&]|[,;:()—–]|\.\.|--|^-$")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_ADDRESS = re.compile(r"\(?https?://.*")
_RUN = re.compile(r"\S+")
_REMEMBERED_RUNS = 100_000
_LONGEST_REMEMBERED = 40


def plain(text: str) -> str:
    """Without case, accents or invisible characters, and with one kind of apostrophe."""
    if text.isascii():
        return text.lower().replace("`", "'")
    # Mn is an accent and Cf an invisible character, such as a soft hyphen.
    letters = unicodedata.normalize("NFKD", _APOSTROPHES.sub("'", text))
    return _NOT_ASCII.sub(
        lambda c: "" if unicodedata.category(c[0]) in ("Mn", "Cf") else c[0], letters
    ).casefold()


class _Runs(dict[str, tuple[str, ...]]):
    def __init__(self, language: str) -> None:
        self._grammar = grammar(language)

    def __missing__(self, run: str) -> tuple[str, ...]:
        letters = plain(run)
        if letters.isalpha() and letters not in self._grammar.spellings:
            spelled = [letters]
        else:
            spelled = " ".join(map(self._spell_out, _TOKEN.findall(_ADDRESS.sub("", letters)))).split()
        # One object per word, so that the readers' tables find it without comparing letters.
        words = tuple(map(intern, spelled))
        if len(self) >= _REMEMBERED_RUNS:
            self.clear()
        if len(run) <= _LONGEST_REMEMBERED:
            self[run] = words
        return words

    def _spell_out(self, token: str) -> str:
        if token in self._grammar.spellings:
            return self._grammar.spellings[token]
        if "'" in token:
            for ending, word in self._grammar.endings.items():
                if token.endswith(ending) and token != ending:
                    return f"{token.removesuffix(ending)} {word}"
        return token if token[0].isalnum() or token == QUESTION else PAUSE


_runs_of = cache(_Runs)


def fold_words(text: str, language: str = ENGLISH) -> list[str]:
    """The folded words of `text`. Any pause is the word "," and a question mark the word "?"."""
    words: list[str] = []
    return reduce(iadd, map(_runs_of(language).__getitem__, text.split()), words)


def fold(text: str, language: str = ENGLISH) -> str:
    return " ".join(fold_words(text, language))


def word_spans(text: str, start: int, end: int, language: str = ENGLISH) -> list[tuple[int, int]]:
    """For each folded word of `text[start:end]`, the span of the run that it came from."""
    runs = _runs_of(language)
    return [run.span() for run in _RUN.finditer(text, start, end) for _ in runs[run[0]]]
