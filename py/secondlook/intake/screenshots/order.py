"""Puts screenshots in order by the lines that they share."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from .overlaps import TELLING, Overlap, find_overlap, joined, key
from .picture import Line

# A line in more pictures than this is a refrain, and says nothing about their order.
_REFRAIN = 12
_MOST_COMPARED = 6


def in_order(pictures: Sequence[list[Line]]) -> list[list[Line]]:
    """The lines of each stretch that pictures cover without a gap. Stretches keep the given order."""
    keys = [[key(line) for line in lines] for lines in pictures]
    overlaps = {(a, b): found for a, b in _candidates(keys) if (found := find_overlap(keys[a], keys[b]))}
    spare = _spare(keys, overlaps)
    links = sorted(
        (-found.letters, abs(lower - upper - 1), upper, lower)
        for (upper, lower), found in overlaps.items()
        if not spare & {upper, lower} and (lower == upper + 1 or _is_telling(found))
    )
    numbers = [number for number in range(len(pictures)) if number not in spare]
    chains = _chains(numbers, [link[2:] for link in links])
    # Someone who scrolls up takes the last picture first.
    if len(chains) < len(numbers) and all(chain == sorted(chain, reverse=True) for chain in chains):
        chains.reverse()
    return [stretch for chain in chains for stretch in _stretches([pictures[number] for number in chain])]


def _is_telling(found: Overlap) -> bool:
    return found.letters * min(2, len(found.pairs)) >= TELLING


def _candidates(keys: list[list[str]]) -> set[tuple[int, int]]:
    """Neighbours, and pictures with a line in common: comparing all with all would take too long."""
    holders = defaultdict(set)
    for number, lines in enumerate(keys):
        for line in lines:
            for end in (line[:TELLING], line[-TELLING:]):
                holders[end].add(number)
    shared = [Counter[int]() for _ in keys]
    for end, numbers in holders.items():
        for number in numbers if len(numbers) <= _REFRAIN else ():
            shared[number].update(dict.fromkeys(numbers - {number}, len(end)))
    pairs = set(pairwise(range(len(keys))))
    for number, counts in enumerate(shared):
        pairs |= {(number, other) for other, _ in counts.most_common(_MOST_COMPARED)}
    return pairs | {(other, one) for one, other in pairs}


def _spare(keys: list[list[str]], overlaps: dict[tuple[int, int], Overlap]) -> set[int]:
    """Pictures that show nothing but what another shows too."""
    spare: set[int] = set()
    for (upper, lower), found in sorted(overlaps.items()):
        for inner, outer in ((lower, upper), (upper, lower)):
            if outer not in spare and len(found.pairs) == len(keys[inner]) and _is_telling(found):
                spare.add(inner)
    return spare


def _chains(numbers: list[int], links: list[tuple[int, int]]) -> list[list[int]]:
    """Take the links as they come, each from the end of one chain to the start of another."""
    by_start = {number: [number] for number in numbers}
    by_end = dict(by_start)
    for upper, lower in links:
        if upper in by_end and lower in by_start and by_end[upper] is not by_start[lower]:
            chain = by_end.pop(upper)
            chain += by_start.pop(lower)
            by_end[chain[-1]] = chain
    return sorted(by_start.values(), key=min)


def _stretches(chain: list[list[Line]]) -> list[list[Line]]:
    stretches = [list(chain[0])]
    for above, lower in pairwise(chain):
        tail = stretches[-1][-len(above) - 3 :]
        if found := find_overlap([key(line) for line in tail], [key(line) for line in lower]):
            stretches[-1][-len(tail) :] = joined(tail, lower, found.pairs)
        else:
            stretches.append(list(lower))
    return stretches
