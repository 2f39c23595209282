"""How often each code or category is marked: the share of a participant's messages, averaged over them."""

import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from ...models import ConversationReport, Role
from ..bootstrap import FEWEST_UNITS, MOST_UNITS, bounds, intervals
from ..scoring import Figures, ratio, total

# Moore et al. count a participant as showing a code from this many marked messages.
_SHOWN_FROM = 5
BOTH = "both"


class Measure(NamedTuple):
    """What is counted: a "code" or a "category", among the messages of one role or of both."""

    kind: str
    name: str
    role: str


def marks(report: ConversationReport) -> list[set[str]]:
    """The codes on each message."""
    marked: list[set[str]] = [set() for _ in report.turns]
    for finding in report.findings:
        marked[finding.turn].add(finding.code)
    return marked


@cache
def published() -> dict[str, float]:
    return tomllib.loads(files(__package__).joinpath("published.toml").read_text(encoding="utf-8"))


class Prevalence:
    """Add a participant's messages, then call `end_participant`."""

    def __init__(self, scopes: Mapping[str, Role], categories: Mapping[str, str]) -> None:
        self._counted_in = {code: list(_measures(code, scopes, categories)) for code in scopes}
        self._measures = set[Measure]().union(*self._counted_in.values())
        self.participants = 0
        self._messages: Counter[str] = Counter()
        self._marked: Counter[Measure] = Counter()
        # By unit of resampling: summed shares, participants, marked, messages, participants shown.
        self._sums: dict[Measure, dict[int, list[float]]] = defaultdict(dict)

    def add(self, role: Role, codes: set[str]) -> None:
        self._messages[role] += 1
        self._messages[BOTH] += 1
        if codes:
            self._marked.update({measure for code in codes for measure in self._counted_in.get(code, ())})

    def end_participant(self) -> None:
        if not self._messages:
            return
        unit = self.participants % MOST_UNITS
        self.participants += 1
        for measure in self._measures:
            if in_scope := self._messages[measure.role]:
                marked, units = self._marked[measure], self._sums[measure]
                terms = [marked / in_scope, 1, marked, in_scope, marked >= _SHOWN_FROM]
                units[unit] = total([terms, units.get(unit, [0] * len(terms))])
        self._messages.clear()
        self._marked.clear()

    def codes(self) -> list[Figures]:
        rows = [{"code": each.name, **self._figures(each)} for each in self._sums if each.kind == "code"]
        return sorted(rows, key=lambda row: (-row["prevalence"], row["code"]))

    def categories(self) -> list[Figures]:
        return [
            {"category": each.name, "role": each.role, **self._figures(each)}
            for each in sorted(self._sums, key=lambda each: (each.name, each.role == BOTH, each.role))
            if each.kind == "category"
        ]

    def _figures(self, measure: Measure) -> Figures:
        units = self._sums[measure].values()
        shares, participants, marked, messages, shown = total(units)
        worth_resampling = marked and len(units) >= FEWEST_UNITS
        interval = intervals((sums[:2] for sums in units), _mean)["mean"] if worth_resampling else None
        return {
            "marked": marked,
            "messages": messages,
            "prevalence": shares / participants,
            **bounds("prevalence", interval),
            "participants": participants,
            "participants_with_five": shown,
        }


def _measures(code: str, scopes: Mapping[str, Role], categories: Mapping[str, str]) -> Iterator[Measure]:
    category = categories[code]
    yield Measure("code", code, scopes[code])
    yield Measure("category", category, scopes[code])
    if any(categories[other] == category and role != scopes[code] for other, role in scopes.items()):
        yield Measure("category", category, BOTH)


def _mean(sums: Sequence[float]) -> dict[str, float | None]:
    return {"mean": ratio(*sums)}
