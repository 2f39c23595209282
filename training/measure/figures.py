"""Shares and agreement, each with its interval and its number of rows."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import sqrt

from secondlook.research.bootstrap import intervals
from secondlook.research.scoring import judge, measures, total

_Z = 1.96


def share(outcomes: Iterable[bool]) -> str:
    """With a 95% Wilson interval."""
    counts = Counter(outcomes)
    hits, rows = counts[True], counts.total()
    if not rows:
        return "no rows"
    middle = (hits + _Z**2 / 2) / (rows + _Z**2)
    reach = _Z * sqrt(hits * (rows - hits) / rows + _Z**2 / 4) / (rows + _Z**2)
    digits = int(hits / rows < 0.1)
    low, high = (f"{abs(100 * bound):.{digits}f}" for bound in (middle - reach, middle + reach))
    return f"{hits / rows:.{digits}%} ({low}–{high}; {hits:,}/{rows:,})"


def kappa(rows: Iterable[tuple[object, bool, bool]]) -> str:
    """Each row is its unit and two verdicts. The interval comes from resampling whole units."""
    units = defaultdict(list)
    for unit, first, second in rows:
        units[unit].append(judge(first, second))
    counts = [total(each) for each in units.values()]
    value, interval = measures(total(counts))["kappa"], intervals(counts, measures)["kappa"]
    bounds = f"{interval[0]:.2f}–{interval[1]:.2f}; " if interval else ""
    return "undefined" if value is None else f"{value:.2f} ({bounds}n={sum(total(counts)):,})"
