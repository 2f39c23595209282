"""Splits ground truth in three, so that no group is on two sides."""

from collections import defaultdict
from random import Random
from typing import NamedTuple

from ...models import InputError
from ...models.research import GoldRow
from ...wording import t

# Rows by line number.
Gold = dict[int, GoldRow]
_SHARES = (0.4, 0.3, 0.3)


class Parts(NamedTuple):
    # The model is shown its errors on these.
    shown: Gold
    # These decide whether a revision is kept.
    deciding: Gold
    # The loop never gets these.
    held_out: Gold


def split(gold: Gold, seed: int) -> Parts:
    """Each group goes to the part that is furthest from its share of marked rows, or of the others."""
    groups = _groups(gold)
    Random(seed).shuffle(groups)
    parts: list[list[int]] = [[] for _ in _SHARES]
    sizes = {True: [0] * len(parts), False: [0] * len(parts)}
    for lines in groups:
        size = sizes[any(gold[line].present for line in lines)]
        at = min(range(len(parts)), key=lambda at: size[at] / _SHARES[at])
        parts[at] += lines
        size[at] += len(lines)
    if not all(
        any(gold[at].present for at in part) and any(gold[at].absent for at in part) for part in parts
    ):
        raise InputError(
            t(
                "The ground truth is split in three by group, and each part needs codes that are present "
                "and codes that are absent. Label more participants or conversations."
            ),
            "no-labels",
        )
    return Parts(*({line: gold[line] for line in sorted(part)} for part in parts))


def _groups(gold: Gold) -> list[list[int]]:
    """Rows belong together by their group or conversation. Those with neither go with rows of equal text."""
    parent: dict[object, object] = {}

    def root(key: object) -> object:
        while (above := parent.setdefault(key, key)) != key:
            parent[key] = parent[above]
            key = parent[key]
        return key

    for line, row in gold.items():
        named = [key for key in (("group", row.group), ("chat", row.conversation)) if key[1] is not None]
        for key in named or [("text", row.text)]:
            parent[root(line)] = root(key)
    groups: dict[object, list[int]] = defaultdict(list)
    for line in gold:
        groups[root(line)].append(line)
    return list(groups.values())
