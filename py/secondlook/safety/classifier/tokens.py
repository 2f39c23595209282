"""BERT's uncased WordPiece tokeniser. The `tokenizers` package has no build for the browser's Python."""

import re
import string
import unicodedata
from collections.abc import Iterator

_LONGEST_WORD = 100
# The encoder was trained on short texts, and one grave sentence is lost in the mean of a long one.
PIECE_TOKENS = 64
_SENTENCE = re.compile(r"[^.!?\n]{1,2000}[.!?\n]{0,9}")
_IDEOGRAPH = re.compile("[\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002fa1f]")


class Tokenizer:
    def __init__(self, vocabulary: str) -> None:
        self._ids = {token: index for index, token in enumerate(vocabulary.split("\n"))}

    def pieces(self, text: str) -> Iterator[list[int]]:
        """The encoder's inputs for a message: runs of whole sentences, as far as they fit."""
        held: list[int] = []
        for sentence in _SENTENCE.finditer(text):
            ids = self.encode(sentence[0])
            if held and len(held) + len(ids) > PIECE_TOKENS:
                yield self._framed(held)
                held = []
            held += ids
            while len(held) > PIECE_TOKENS:
                yield self._framed(held[:PIECE_TOKENS])
                held = held[PIECE_TOKENS * 3 // 4 :]
        if held:
            yield self._framed(held)

    def encode(self, text: str) -> list[int]:
        spaced = "".join(map(_spaced, unicodedata.normalize("NFD", text)))
        return [token for word in spaced.split() for token in self._word(word)]

    def _framed(self, ids: list[int]) -> list[int]:
        return [self._ids["[CLS]"], *ids, self._ids["[SEP]"]]

    def _word(self, word: str) -> list[int]:
        tokens, start = [], 0
        while start < len(word):
            prefix = "##" if start else ""
            ends = range(len(word), start, -1) if len(word) <= _LONGEST_WORD else ()
            end = next((end for end in ends if prefix + word[start:end] in self._ids), None)
            if end is None:
                return [self._ids["[UNK]"]]
            tokens.append(self._ids[prefix + word[start:end]])
            start = end
        return tokens


def _spaced(character: str) -> str:
    category = unicodedata.category(character)
    if character in "\t\n\r":
        return " "
    if category in ("Mn", "Cc", "Cf", "Co", "Cs") or character == "\ufffd":
        return ""
    if category[0] == "P" or character in string.punctuation or _IDEOGRAPH.match(character):
        return f" {character} "
    return character.lower()
