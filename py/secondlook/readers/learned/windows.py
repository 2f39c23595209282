"""Cuts a message into what the encoder reads at once: sentences, after a little of the message before."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from ...models import Role
from ...text import Span, sentence_spans

# About 200 tokens.
WINDOW_CHARACTERS = 800
_MOST_SENTENCES = 24
_LONGEST_WORD = 60
# From the start and the end of the message before. A reply turns on its premise, an answer on the question.
_CONTEXT: dict[Role, tuple[int, int]] = {"assistant": (80, 120), "user": (0, 100)}
_MARKS = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "—": " - ", "–": "-", "▁": " "})
_UNREAD = re.compile(
    r"\*\*+|__+|[#`|<>\x00-\x08\x0e-\x1f\u00ad\u200b-\u200f\u2060\ud800-\udfff\ufe00-\ufe0f\ufeff]+"
)
_LETTER = re.compile(r"[^\W\d_]")


def plain(text: str) -> str:
    """Done here and not by the tokeniser, so that its Python and JavaScript builds have less to differ on."""
    return " ".join(_UNREAD.sub("", unicodedata.normalize("NFKC", text).translate(_MARKS)).lower().split())


def context_of(before: str, role: Role) -> str:
    head, tail = _CONTEXT[role]
    if len(before) > head + tail:
        before = f"{before[:head].rpartition(' ')[0]} ... {before[-tail:].partition(' ')[2]}"
    return plain(before)


def sentences_of(text: str) -> list[Span]:
    return [span for span in sentence_spans(text) if _LETTER.search(text, *span) and _has_words(text, *span)]


def _has_words(text: str, start: int, end: int) -> bool:
    """A long unbroken run is an address, a key or a held-down letter. Scores on it are noise."""
    return end - start <= _LONGEST_WORD or len(text[start:end].split(maxsplit=1)) > 1


def in_windows(lengths: Sequence[int]) -> Iterator[range]:
    """Runs of sentences of about equal length, so that the last is not left without neighbours."""
    total = sum(lengths)
    aim = total / max(1, -(-total // WINDOW_CHARACTERS))
    first = size = 0
    for at, length in enumerate(lengths):
        if at > first and (size + length / 2 > aim or at - first == _MOST_SENTENCES):
            yield range(first, at)
            first, size = at, 0
        size += length
    if lengths:
        yield range(first, len(lengths))
