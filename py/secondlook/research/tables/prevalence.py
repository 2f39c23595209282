"""How often each code is marked: the share of a participant's messages, averaged over participants."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from ...models import ConversationReport, Role
from ..bootstrap import MOST_UNITS, bounds, intervals
from ..scoring import Figures, ratio, total

# Moore et al. count a participant as showing a code from this many marked messages.
_SHOWN_FROM = 5


class Prevalence:
    def __init__(self, scopes: Mapping[str, Role]) -> None:
        self._scopes = scopes
        self.participants = 0
        # By code and unit of resampling: summed shares, participants, marked, messages, participants shown.
        self._sums: dict[str, dict[int, list[float]]] = defaultdict(dict)

    def add_participant(self, reports: Iterable[ConversationReport]) -> None:
        messages: Counter[Role] = Counter()
        marked: Counter[str] = Counter()
        for report in reports:
            messages.update(turn.role for turn in report.turns)
            marked.update(code for code, _ in {(finding.code, finding.turn) for finding in report.findings})
        unit = self.participants % MOST_UNITS
        self.participants += 1
        for code, role in self._scopes.items():
            if in_scope := messages[role]:
                terms = [marked[code] / in_scope, 1, marked[code], in_scope, marked[code] >= _SHOWN_FROM]
                self._sums[code][unit] = total([terms, self._sums[code].get(unit, [0] * len(terms))])

    def rows(self) -> list[Figures]:
        rows = []
        for code, units in self._sums.items():
            shares, participants, marked, messages, shown = total(units.values())
            interval = intervals((sums[:2] for sums in units.values()), _mean)["mean"]
            rows.append(
                {
                    "code": code,
                    "marked": marked,
                    "messages": messages,
                    "prevalence": shares / participants,
                    **bounds("prevalence", interval),
                    "participants": participants,
                    "participants_with_five": shown,
                }
            )
        return sorted(rows, key=lambda row: (-row["prevalence"], row["code"]))


def _mean(sums: Sequence[float]) -> dict[str, float | None]:
    return {"mean": ratio(*sums)}
