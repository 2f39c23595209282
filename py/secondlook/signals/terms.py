"""Cuts text into plain words, and knows which of them are everyday ones in a language."""

import re
import tomllib
from functools import cache, cached_property
from unicodedata import normalize

from ..lang.grammar import FOLDER, everyday_words

# "Resonance" is the person's own word if they wrote "resonates" first.
_ROOT_LETTERS = 6
# Bytes are split several times faster than text is matched.
_LETTERS_ONLY = bytes(byte if 97 <= byte <= 122 else 32 for byte in range(256))
# Split at their marks, these would leave pieces that look like rare words, such as "html" and "lumi".
_ADDRESS = re.compile(r"://\S+")
_ACCENT = re.compile("[\u0300-\u036f]")


def unaccented(text: str) -> str:
    lower = text.casefold()
    return lower if lower.isascii() else _ACCENT.sub("", normalize("NFD", lower)).replace("œ", "oe")


def words_of(text: str) -> list[bytes]:
    return unaccented(_ADDRESS.sub(" ", text)).encode("ascii", "replace").translate(_LETTERS_ONLY).split()


def root_of(word: bytes) -> bytes:
    return word[:_ROOT_LETTERS]


def singular(word: bytes) -> bytes:
    return word[:-1] if word.endswith(b"s") and not word.endswith((b"ss", b"us", b"is")) else word


class Lexicon:
    """A language's `vocabulary.toml` and `everyday-words.txt`."""

    def __init__(self, language: str) -> None:
        self.language = language
        data = tomllib.loads((FOLDER / language / "vocabulary.toml").read_text("utf-8"))
        self._by_root: bool = data.get("everyday-by-root", False)
        self._motifs = frozenset(map(singular, words_of(data.get("motifs", ""))))
        self.before_a_name = re.compile(rf"""\b(?:{data["before-a-name"]})[ *_"“„«\xa0'’]+$""", re.IGNORECASE)
        self.asks_for_facts, self.asks_for_a_view, self.advice = (
            re.compile(re.sub(r"\n *", "", data[name]))
            for name in ("asks-for-facts", "asks-for-a-view", "advice")
        )

    @cached_property
    def _everyday(self) -> frozenset[bytes]:
        return frozenset(map(str.encode, everyday_words(self.language)))

    def count_everyday(self, words: list[bytes]) -> int:
        return sum(map(self._everyday.__contains__, map(root_of, words) if self._by_root else words))

    def distinctive(self, words: list[bytes]) -> set[bytes]:
        """Each in the singular."""
        if not self._by_root:
            return {singular(word) for word in set(words) - self._everyday} - self._everyday
        rare = {singular(word) for word in set(words) if root_of(word) not in self._everyday}
        motifs = self._motifs.intersection(map(singular, words))
        return {word for word in rare if root_of(word) not in self._everyday} | motifs


lexicon_of = cache(Lexicon)
