"""Puts screenshots in order by the lines that they share, and joins them so that each line stands once."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from .picture import Line

# In letters. Less than this is shared by chance, unless the pictures were given side by side.
_TELLING = 14
# A line in more pictures than this is a refrain, and says nothing about their order.
_REFRAIN = 12
_MOST_COMPARED = 6
_SURE = 0.8
# In ems, between pictures that share nothing.
GAP = 50


class _Overlap(NamedTuple):
    letters: int
    # The same lines, by their places in the upper and the lower picture.
    pairs: list[tuple[int, int]]


def key(line: Line) -> str:
    """Its letters, with those that engines confuse made one."""
    return re.sub(r"[\W_]+", "", line.text.lower()).translate(str.maketrans("l10", "iio")) or line.text


def in_order(pictures: Sequence[list[Line]]) -> list[list[Line]]:
    """The lines of each stretch of the chat that pictures cover without a gap. Stretches keep the given order."""
    keys = [[key(line) for line in lines] for lines in pictures]
    overlaps = {pair: found for pair in _candidates(keys) if (found := _overlap(keys[pair[0]], keys[pair[1]]))}
    # One that shows nothing of its own would only get in the way.
    spare: set[int] = set()
    for (upper, lower), found in sorted(overlaps.items()):
        for inner, outer, side in ((lower, upper, 1), (upper, lower, 0)):
            if outer not in spare and _is_covered(pictures[inner], {pair[side] for pair in found.pairs}):
                spare.add(inner)
    links = [
        (-found.letters, abs(lower - upper - 1), upper, lower)
        for (upper, lower), found in overlaps.items()
        if not spare & {upper, lower} and (found.letters >= _TELLING or lower == upper + 1)
    ]
    chains = _chains([number for number in range(len(pictures)) if number not in spare], sorted(links))
    # Someone who scrolls up takes the last picture first.
    if sum(1 if upper > lower else -1 for chain in chains for upper, lower in pairwise(chain)) > 0:
        if all(chain == sorted(chain, reverse=True) for chain in chains):
            chains.reverse()
    return [_joined([pictures[number] for number in chain]) for chain in chains]


def _is_covered(lines: list[Line], shared: set[int]) -> bool:
    own = [number for number in range(len(lines)) if number not in shared]
    is_cut = all(number in (0, len(lines) - 1) and lines[number].confidence < _SURE for number in own)
    return is_cut and len(shared) > 1


def _candidates(keys: list[list[str]]) -> set[tuple[int, int]]:
    """Neighbours, and pictures with a line in common: comparing all with all would take too long."""
    holders = defaultdict(set)
    for number, lines in enumerate(keys):
        for line in lines:
            for end in (line[:_TELLING], line[-_TELLING:]):
                holders[end].add(number)
    shared = [Counter[int]() for _ in keys]
    for end, numbers in holders.items():
        for number in numbers if len(numbers) <= _REFRAIN else ():
            shared[number].update(dict.fromkeys(numbers - {number}, len(end)))
    pairs = set(pairwise(range(len(keys))))
    pairs |= {(one, other) for one, each in enumerate(shared) for other, _ in each.most_common(_MOST_COMPARED)}
    return pairs | {(other, one) for one, other in pairs}


def _alike(one: str, other: str, least: float = 0.8) -> bool:
    if one == other or min(len(one), len(other)) < 6:
        return one == other
    matcher = SequenceMatcher(None, one, other, autojunk=False)
    return matcher.real_quick_ratio() >= least and matcher.quick_ratio() >= least and matcher.ratio() >= least


def _overlap(upper: list[str], lower: list[str]) -> _Overlap | None:
    """The best way for the lower picture to begin inside the upper."""
    # Its first line or two may be cut through, or lie under a header.
    starts = [(i, j) for j in range(min(4, len(lower))) for i in range(len(upper)) if _alike(upper[i], lower[j])]
    if not starts and upper and lower and _alike(upper[-1], lower[0], 0.6) and len(lower[0]) >= _TELLING:
        return _Overlap(1, [(len(upper) - 1, 0)])
    found = (_follow(upper, lower, *start) for start in starts[:40])
    return max(filter(None, found), key=lambda each: each.letters, default=None)


def _follow(upper: list[str], lower: list[str], i: int, j: int) -> _Overlap | None:
    """Walk down both from a shared line. They must agree until one of them ends."""
    pairs = list(_shared_from(upper, lower, i, j))
    letters = sum(len(upper[i]) for i, _ in pairs)
    last_upper, last_lower = pairs[-1]
    ends_first = min(upper[last_upper + 1 :], lower[last_lower + 1 :], key=len)
    between = [upper[n] for n in sorted(set(range(i, last_upper)) - {pair[0] for pair in pairs})]
    # One line at each edge may be cut through. But chance can match a short line that stands next to the edge.
    edges = [*lower[:j][:1], *ends_first[-1:]]
    unlike = sum(map(len, [*lower[1:j], *between, *ends_first[:-1], *(edges if letters < _TELLING else [])]))
    return _Overlap(letters - unlike, pairs) if unlike <= 0.4 * letters else None


def _shared_from(upper: list[str], lower: list[str], i: int, j: int) -> Iterator[tuple[int, int]]:
    while True:
        yield i, j
        hops = ((1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1), (2, 3), (3, 2), (3, 3))
        ahead = ((i + a, j + b) for a, b in hops if i + a < len(upper) and j + b < len(lower))
        following = next(((a, b) for a, b in ahead if _alike(upper[a], lower[b])), None)
        if following is None:
            return
        i, j = following


def _chains(numbers: list[int], links: list[tuple[int, int, int, int]]) -> list[list[int]]:
    """Take the strongest links first, each from the end of one chain to the start of another."""
    by_start = {number: [number] for number in numbers}
    by_end = dict(by_start)
    for *_, upper, lower in links:
        if upper in by_end and lower in by_start and by_end[upper] is not by_start[lower]:
            chain = by_end.pop(upper)
            chain += by_start.pop(lower)
            by_end[chain[-1]] = chain
    return sorted(by_start.values(), key=min)


def _joined(chain: list[list[Line]]) -> list[Line]:
    lines = list(chain[0])
    for above, lower in pairwise(chain):
        start = max(0, len(lines) - len(above) - 3)
        found = _overlap([key(line) for line in lines[start:]], [key(line) for line in lower])
        if not found:
            lines += [line.lowered(lines[-1].box.bottom + GAP) for line in lower]
            continue
        # The seam lies in the middle, far from the lines that either picture cuts through.
        i, j = found.pairs[len(found.pairs) // 2]
        seam = lines[start + i]
        is_last = start + i == len(lines) - 1
        if (is_last and j > 0) or (lower[j].confidence > seam.confidence and (is_last or j > 0)):
            seam = replace(seam, text=lower[j].text, confidence=lower[j].confidence)
        rest = [line.lowered(seam.box.middle - lower[j].box.middle) for line in lower[j + 1 :]]
        if rest or found.pairs[-1][0] + start == len(lines) - 1:
            lines[start + i :] = [seam, *rest]
    return _without_cut_ends(lines)


def _without_cut_ends(lines: list[Line]) -> list[Line]:
    """Half a line is read as nonsense. On a poor picture all lines are doubtful, and none is dropped."""
    usual = sorted(line.confidence for line in lines)[len(lines) // 2]
    least = min(_SURE, usual - 0.12)
    return [line for n, line in enumerate(lines) if 0 < n < len(lines) - 1 or line.confidence >= least]
