"""Rewrites each language's commonest and everyday words from wordfreq, which the `train` extra installs.

Run it as `python -m translation.common_words`. A language that wordfreq lacks keeps the words that it has.
"""

import re
from collections import defaultdict
from pathlib import Path
from textwrap import fill

import wordfreq

from secondlook.lang.grammar import ENGLISH, FOLDER
from secondlook.lang.profiles import OTHERS, own_profiles, profiles
from secondlook.signals.terms import root_of, words_of
from secondlook.text.language import WORD

_COMMON_OF_OURS, _COMMON_OF_OTHERS, _COMMON_WITHIN_A_SCRIPT = 800, 300, 60
_EVERYDAY = 20_000
_WORDFREQ_CODES = {"hr": "sh", "no": "nb", "tl": "fil"}
_EVERYDAY_HEADER = """\
# The openings of everyday words, which never count as vocabulary taken from a chatbot.
# Made by translation/common_words.py from wordfreq (Robyn Speer), and shared like it under CC BY-SA 4.0.
"""


def commonest(code: str, count: int) -> list[str]:
    """Cut as the detector cuts them, so "don't" is two."""
    frequencies: dict[str, float] = defaultdict(float)
    for entry, frequency in wordfreq.get_frequency_dict(_WORDFREQ_CODES.get(code, code), "small").items():
        for word in WORD.findall(entry):
            frequencies[word] += frequency
    return sorted(frequencies, key=frequencies.__getitem__, reverse=True)[:count]


def rewrite_words(path: Path, header: str, words: list[str]) -> None:
    listed = re.compile(rf"(?ms)({header}.*?^words = ''').*?(?=''')")
    text = fill(" ".join(words), 150)
    path.write_text(listed.sub(lambda found: f"{found[1]}\n{text}", path.read_text("utf-8"), 1), "utf-8")


def main() -> None:
    for code, profile in profiles().items():
        if _WORDFREQ_CODES.get(code, code) not in wordfreq.available_languages("small"):
            continue
        if code in own_profiles():
            rewrite_words(FOLDER / code / "language.toml", "^name", commonest(code, _COMMON_OF_OURS))
        elif profile.words:
            count = _COMMON_WITHIN_A_SCRIPT if profile.letters else _COMMON_OF_OTHERS
            rewrite_words(OTHERS, rf"^\[{code}\]", commonest(code, count))
        if code in own_profiles() and code != ENGLISH:
            roots = {root_of(word).decode() for word in words_of(" ".join(commonest(code, _EVERYDAY)))}
            text = fill(" ".join(sorted(roots)), 500)
            (FOLDER / code / "everyday-words.txt").write_text(f"{_EVERYDAY_HEADER}{text}\n", "utf-8")


if __name__ == "__main__":
    main()
