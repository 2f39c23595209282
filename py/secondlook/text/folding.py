"""Folds text to plain words: no case, accents, emphasis or contractions.

    **I’m** here — aren't I?   ->   i am here , are not i ?

Each run of non-space characters folds on its own. So the result can be remembered per run, which makes
folding fast, and offsets into the original can be worked out later, for the few sentences that need them.
"""

import re
import unicodedata
from functools import reduce
from operator import iadd
from sys import intern

PAUSE = ","
QUESTION = "?"

_SPELLED_OUT = {
    "can't": "can not", "cant": "can not", "cannot": "can not", "won't": "will not", "wont": "will not",
    "shan't": "shall not", "ain't": "am not", "aint": "am not", "let's": "let us", "lets": "let us",
    "im": "i am", "ive": "i have", "imma": "i am going to", "youre": "you are", "youve": "you have",
    "youll": "you will", "youd": "you would", "theyre": "they are", "theyve": "they have",
    "theyll": "they will", "weve": "we have", "u": "you", "ya": "you", "r": "are", "ur": "your",
    "urself": "yourself", "gonna": "going to", "wanna": "want to", "gotta": "got to", "kinda": "kind of",
    "dunno": "do not know", "idk": "i do not know", "ily": "i love you", "luv": "love", "noone": "nobody",
    "bc": "because", "cuz": "because", "ppl": "people", "rly": "really", "rn": "right now",
    "tbh": "honestly", "pls": "please", "plz": "please", "ok": "okay", "&": "and",
}  # fmt: skip
_SPELLED_OUT |= {
    f"{verb}nt": f"{verb} not"
    for verb in ("do", "does", "did", "is", "are", "was", "were", "have", "has", "could", "would", "should")
}
# After any other word, 's is taken for a possessive.
_SPELLED_OUT |= {
    f"{word}{ending}": f"{word} is"
    for word in ("it", "that", "there", "here", "he", "she", "what", "who", "everyone", "nobody", "something")
    for ending in ("'s", "s")
    if word + ending != "its"
}
_ENDINGS = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would", "'s": "'s"}

_APOSTROPHES = str.maketrans("‘’‛ʼ`´′", "'" * 7)
_TOKEN = re.compile(r"[^\W_]+(?:'[^\W_]+)*|[?&]|[,;:()—–]|\.\.|--|^-$")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_ADDRESS = re.compile(r"\(?https?://.*")
_RUN = re.compile(r"\S+")
_REMEMBERED_RUNS = 100_000
_LONGEST_REMEMBERED = 40


def _plain(run: str) -> str:
    if run.isascii():
        return run.lower().replace("`", "'")
    # Mn is an accent and Cf an invisible character, such as a soft hyphen.
    letters = unicodedata.normalize("NFKD", run.translate(_APOSTROPHES))
    return _NOT_ASCII.sub(
        lambda c: "" if unicodedata.category(c[0]) in ("Mn", "Cf") else c[0], letters
    ).casefold()


def _spell_out(token: str) -> str:
    if token in _SPELLED_OUT:
        return _SPELLED_OUT[token]
    if "'" in token:
        for ending, word in _ENDINGS.items():
            if token.endswith(ending) and token != ending:
                return f"{token.removesuffix(ending)} {word}"
    return token if token[0].isalnum() or token == QUESTION else PAUSE


class _Runs(dict[str, tuple[str, ...]]):
    def __missing__(self, run: str) -> tuple[str, ...]:
        plain = _plain(run)
        if plain.isalpha() and plain not in _SPELLED_OUT:
            spelled = [plain]
        else:
            spelled = " ".join(map(_spell_out, _TOKEN.findall(_ADDRESS.sub("", plain)))).split()
        # One object per word, so that the readers' tables find it without comparing letters.
        words = tuple(map(intern, spelled))
        if len(self) >= _REMEMBERED_RUNS:
            self.clear()
        if len(run) <= _LONGEST_REMEMBERED:
            self[run] = words
        return words


_fold_run = _Runs().__getitem__


def fold_words(text: str) -> list[str]:
    """The folded words of `text`. Any pause is the word "," and a question mark the word "?"."""
    words: list[str] = []
    return reduce(iadd, map(_fold_run, text.split()), words)


def fold(text: str) -> str:
    return " ".join(fold_words(text))


def word_spans(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """For each folded word of `text[start:end]`, the span of the run that it came from."""
    return [run.span() for run in _RUN.finditer(text, start, end) for _ in _fold_run(run[0])]
