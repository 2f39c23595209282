"""Cuts text into sentences of bounded length."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

LONGEST = 360
# Pieces of a run-on sentence overlap, so that a phrase which straddles a cut is still read whole.
_OVERLAP = 80

# Starts with one character class, which lets the engine skip quickly to the next candidate.
_END = re.compile(
    r"""[.!?\n。](?:
        (?<=\n) (?! (?<=[^\n]{55}[a-z, ]\n) [a-z] )             # a line break, unless it only wraps a line
      | (?<=。)
      | (?<=[.!?]) (?<!\.\.) (?<!\b[DM][rs]\.) (?<!\bMrs\.) (?<!\bvs\.) (?<!\b[a-z]\.[a-z]\.)
        ["'”’)*_]{0,4} (?=\s)
    )\s*""",
    re.VERBOSE,
)
_ORNAMENT = " \t\r\n*_#>•-–—,;:"


def sentence_spans(text: str) -> list[Span]:
    """Spans that cover the text in order. None is longer than LONGEST."""
    ends = [match.end() for match in _END.finditer(text)]
    if len(text) > (ends[-1] if ends else 0):
        ends.append(len(text))
    spans: list[Span] = []
    start = 0
    for end in ends:
        if end - start <= LONGEST:
            spans.append((start, end))
        else:
            spans += _pieces(text, start, end)
        start = end
    return spans


def _pieces(text: str, start: int, end: int) -> Iterator[Span]:
    while end - start > LONGEST:
        cut = text.rfind(" ", start + LONGEST // 2, start + LONGEST) + 1 or start + LONGEST
        yield start, cut
        pause = text.rfind(", ", cut - 2 * _OVERLAP, cut - _OVERLAP // 2)
        start = pause + 2 if pause > start else text.find(" ", cut - _OVERLAP, cut) + 1 or cut
    yield start, end


def trim(text: str, start: int, end: int) -> Span:
    """The span without the spaces, bullets and emphasis marks at its edges."""
    piece = text[start:end]
    kept = piece.strip(_ORNAMENT).strip()
    start += piece.find(kept)
    return start, start + len(kept)
