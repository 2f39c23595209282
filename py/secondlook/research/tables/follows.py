"""What follows a code within three messages, against how often it follows any message of the same speaker."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from ...models import ConversationReport, Role
from ..bootstrap import FEWEST_UNITS, MOST_UNITS, bounds, intervals
from ..scoring import Figures, ratio, total
from .prevalence import marks

WITHIN = 3
# A rate over fewer marked messages than this is noise.
FEWEST_MESSAGES = 5
_ANY = "*"


class Follows:
    def __init__(self, scopes: Mapping[str, Role]) -> None:
        self._scopes = scopes
        # By unit of resampling: how often a code, or any message of a role, had each code after it.
        self._counts: dict[int, Counter[tuple[str, str]]] = defaultdict(Counter)

    def add(self, report: ConversationReport, unit: int) -> None:
        marked = marks(report)
        counts = self._counts[unit % MOST_UNITS]
        # The last message had no chance to be followed.
        for at, turn in enumerate(report.turns[:-1]):
            after = {_ANY}.union(*marked[at + 1 : at + 1 + WITHIN])
            counts.update((first, then) for first in (_ANY + turn.role, *marked[at]) for then in after)

    def rows(self) -> list[Figures]:
        overall = sum(self._counts.values(), Counter[tuple[str, str]]())
        rows = [
            self._row(code, then)
            for code, then in overall
            if code in self._scopes and then != _ANY and overall[code, _ANY] >= FEWEST_MESSAGES
        ]
        return sorted(rows, key=lambda row: (row["code"], -row["followed"], row["then"]))

    def _row(self, code: str, then: str) -> Figures:
        anything = _ANY + self._scopes[code]
        keys = ((code, then), (code, _ANY), (anything, then), (anything, _ANY))
        units = [[counts[key] for key in keys] for counts in self._counts.values()]
        sums = total(units)
        # Resampling says nothing of a code that only a few units have.
        ranges = intervals(units, _rates) if sum(unit[1] > 0 for unit in units) >= FEWEST_UNITS else {}
        row: Figures = {"code": code, "then": then, "messages": sums[1], "followed": sums[0]}
        for name, value in _rates(sums).items():
            row |= {name: value, **bounds(name, ranges.get(name))}
        return row


def _rates(sums: Sequence[float]) -> dict[str, float | None]:
    followed, marked, base_followed, base = sums
    return {
        "rate": ratio(followed, marked),
        "base_rate": ratio(base_followed, base),
        "ratio": ratio(followed * base, marked * base_followed),
    }
