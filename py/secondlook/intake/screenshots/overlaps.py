"""Finds the lines that two screenshots share, and joins the two so that each line stands once."""

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from .picture import Line

# In letters. Less than this may be shared by chance.
TELLING = 14
_CONFUSED = str.maketrans("l10", "iio")
# Either picture may have a line or two that the other lacks.
_HOPS = ((1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1), (2, 3), (3, 2), (3, 3))
_MOST_STARTS = 40


class Overlap(NamedTuple):
    letters: int
    # The same lines, by their places in the upper and the lower picture.
    pairs: list[tuple[int, int]]


def key(line: Line) -> str:
    """Its letters, with those that engines confuse made one."""
    return re.sub(r"[\W_]+", "", line.text.lower()).translate(_CONFUSED) or line.text


def find_overlap(upper: list[str], lower: list[str]) -> Overlap | None:
    """The best way for the lower picture to begin inside the upper, from the keys of their lines."""
    # Its first lines may be cut through, or lie under a header.
    starts = [
        (i, j) for j, line in enumerate(lower[:4]) for i, each in enumerate(upper) if _alike(each, line)
    ]
    found = (_follow(upper, lower, *start) for start in starts[:_MOST_STARTS])
    if best := max(filter(None, found), key=lambda each: each.letters, default=None):
        return best
    is_cut_twice = len(lower[0]) >= TELLING and _alike(upper[-1], lower[0], 0.6)
    return Overlap(1, [(len(upper) - 1, 0)]) if is_cut_twice else None


def _alike(one: str, other: str, least: float = 0.8) -> bool:
    if one == other or min(len(one), len(other)) < 6:
        return one == other
    # A quick test first, which nearly all unlike lines fail.
    mine, theirs = _letter_pairs(one), _letter_pairs(other)
    if 2 * len(mine & theirs) < (least - 0.35) * (len(mine) + len(theirs)):
        return False
    return SequenceMatcher(None, one, other, autojunk=False).ratio() >= least


def _letter_pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(text))


def _follow(upper: list[str], lower: list[str], i: int, j: int) -> Overlap | None:
    """Walk down both from a shared line. They must agree until one of them ends."""
    pairs = list(_shared_from(upper, lower, i, j))
    letters = sum(len(upper[place]) for place, _ in pairs)
    last_upper, last_lower = pairs[-1]
    upper_rest, lower_rest = upper[last_upper + 1 :], lower[last_lower + 1 :]
    rest = min(upper_rest, lower_rest, key=len)
    between = [upper[place] for place in set(range(i, last_upper)) - {place for place, _ in pairs}]
    # A line at either edge may be cut through, yet read with confidence. Only a long match can excuse that.
    edges = [] if letters >= 2 * TELLING else [*lower[:j][:1], *rest[-1:]]
    unlike = sum(map(len, [*lower[1:j], *between, *rest[:-1], *edges]))
    if unlike > 0.4 * letters and not (len(pairs) == 1 and _is_cut_pair(upper, lower, i, j)):
        return None
    moves_on = i >= j and len(lower_rest) >= len(upper_rest)
    return Overlap(max(1, (letters - unlike) // (1 if moves_on else 4)), pairs)


def _is_cut_pair(upper: list[str], lower: list[str], i: int, j: int) -> bool:
    """One whole line is shared, and beside it stands half of a line that the other picture shows whole."""
    halves = [(upper[i - 1], lower[0])] if i and j else []
    halves += [(upper[-1], lower[j + 1])] if i + 1 < len(upper) and j + 1 < len(lower) else []
    at_edges = j <= 1 and i >= len(upper) - 2
    return at_edges and len(upper[i]) >= TELLING and all(_alike(*pair, 0.4) for pair in halves)


def _shared_from(upper: list[str], lower: list[str], i: int, j: int) -> Iterator[tuple[int, int]]:
    following: tuple[int, int] | None = (i, j)
    while following:
        yield following
        i, j = following
        ahead = ((i + a, j + b) for a, b in _HOPS if i + a < len(upper) and j + b < len(lower))
        following = next(((a, b) for a, b in ahead if _alike(upper[a], lower[b])), None)


def joined(upper: list[Line], lower: list[Line], pairs: list[tuple[int, int]]) -> list[Line]:
    """Of each shared line the surer reading, and between shared lines whichever picture has more."""
    lines: list[Line] = []
    ends = [(-1, -1), *pairs, (len(upper), len(lower))]
    for (after_i, after_j), (i, j) in pairwise(ends):
        near_i, near_j = min((i, j), pairs[-1])
        drop = upper[near_i].box.middle - lower[near_j].box.middle
        stretches = [upper[after_i + 1 : i], [line.lowered(drop) for line in lower[after_j + 1 : j]]]
        # The upper picture cuts through its last line, and the lower through its first.
        is_end = i == len(upper)
        lines += max(
            reversed(stretches) if is_end else stretches, key=len if is_end or after_i < 0 else _legible
        )
        if not is_end:
            is_last, is_first = i == len(upper) - 1, j == 0
            is_surer = lower[j].confidence > upper[i].confidence
            best = lower[j] if (is_surer if is_last == is_first else is_last) else upper[i]
            placed = upper[i] if best is upper[i] else best.lowered(drop)
            lines.append(replace(placed, stripe=upper[i].stripe or lower[j].stripe))
    return lines


def _legible(lines: list[Line]) -> float:
    return sum(len(line.text) * (line.confidence - 0.5) for line in lines)
