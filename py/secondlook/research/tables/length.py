"""How much longer a conversation goes on after a message with a code than after one without.

This is a regression of the log of the messages left on the code, with a fixed effect for each position:
a marked message is compared only with unmarked ones of the same speaker that stand at the same place.
"""

from collections import defaultdict
from collections.abc import Mapping
from math import log

from ...models import ConversationReport, Role
from ..bootstrap import FEWEST_UNITS, MOST_UNITS, bounds, middle, weights
from ..scoring import Figures
from .follows import FEWEST_MESSAGES
from .prevalence import marks

# Turns are told apart by this many leading bits: singly up to 64, then in steps of at most 3%.
_TURN_BITS = 6
_SHARES = 20
_ANY = "*"

# By position and unit of resampling: the number of messages, and the sum of their outcomes.
Cells = dict[tuple[int, int], list[float]]


class Length:
    def __init__(self, scopes: Mapping[str, Role]) -> None:
        self._scopes = scopes
        # By the way of taking position, and by code or any message of a role.
        self._cells: dict[tuple[str, str], Cells] = defaultdict(lambda: defaultdict(lambda: [0, 0]))

    def add(self, report: ConversationReport, unit: int) -> None:
        length, unit = len(report.turns), unit % MOST_UNITS
        for at, (turn, codes) in enumerate(zip(report.turns, marks(report), strict=True)):
            coarse = max(0, at.bit_length() - _TURN_BITS)
            for way, position, outcome in (
                ("ratio", at >> coarse << coarse, log(length - at)),
                # At the same share of the way, what is left is in proportion to the whole.
                ("ratio_by_share", _SHARES * (2 * at + 1) // (2 * length), log(length)),
            ):
                for marked in (_ANY + turn.role, *codes):
                    cell = self._cells[way, marked][position, unit]
                    cell[0] += 1
                    cell[1] += outcome

    def rows(self) -> list[Figures]:
        rows = []
        for code, role in self._scopes.items():
            messages = sum(count for count, _ in self._cells["ratio", code].values())
            if messages >= FEWEST_MESSAGES:
                row: Figures = {"code": code, "messages": messages}
                for way in ("ratio", "ratio_by_share"):
                    row |= _estimate(way, self._cells[way, code], self._cells[way, _ANY + role])
                rows.append(row)
        return sorted(rows, key=lambda row: (-round(row["ratio"] or 0, 9), row["code"]))


def _estimate(name: str, marked: Cells, every: Cells) -> Figures:
    import numpy

    positions = {position: at for at, position in enumerate(sorted({position for position, _ in marked}))}
    sums = numpy.zeros((4, MOST_UNITS, len(positions)))
    for first, cells in ((0, marked), (2, every)):
        for (position, unit), cell in cells.items():
            if position in positions:
                sums[first : first + 2, unit, positions[position]] = cell
    # The first row is the corpus as it is, and the others are its resamples.
    count, outcome, all_count, all_outcome = numpy.array([[1] * MOST_UNITS, *weights(MOST_UNITS)]) @ sums
    share = count / numpy.maximum(all_count, 1)
    covariance, variance = (outcome - share * all_outcome).sum(1), (count * (1 - share)).sum(1)
    # With no unmarked message at any of the code's positions, there is nothing to compare.
    known = variance > 0
    ratios = numpy.exp(covariance[known] / variance[known]).round(9).tolist()
    if not known[0]:
        return {name: None, **bounds(name, None)}
    enough = len({unit for _, unit in marked}) >= FEWEST_UNITS
    return {name: ratios[0], **bounds(name, middle(ratios[1:]) if enough else None)}
