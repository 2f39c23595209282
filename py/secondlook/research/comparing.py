"""Two readers on the same ground truth. Each resample scores both, so the interval is of their difference."""

from collections import defaultdict
from collections.abc import Sequence

from ..models.research import GoldRow
from .bootstrap import intervals
from .gold import Found
from .scoring import Figures, Outcome, independent_units, measures, outcomes, total

Pair = tuple[Outcome, Outcome]


def compare(gold: dict[int, GoldRow], before: Found, after: Found) -> Figures:
    """Message-level figures per code and pooled, and the rows that only one reader gets right."""
    rows, lines = list(gold.values()), list(gold)
    pairs = list(zip(outcomes(rows, before), outcomes(rows, after), strict=True))
    by_code: dict[str, list[Pair]] = defaultdict(list)
    changes: dict[str, list[Figures]] = {"gained": [], "lost": []}
    for old, new in pairs:
        by_code[old.code].append((old, new))
        if old.counts != new.counts:
            change = {"line": lines[new.row], "code": new.code, "present": new.code in rows[new.row].present}
            changes["gained" if new.counts.tp or new.counts.tn else "lost"].append(change)
    return {
        "codes": {code: _figures(rows, by_code[code]) for code in sorted(by_code)},
        "pooled": _figures(rows, pairs) if pairs else None,
        **changes,
    }


def _figures(rows: Sequence[GoldRow], pairs: list[Pair]) -> Figures:
    counts = [(*old.counts, *new.counts) for old, new in pairs]
    unit, clusters = independent_units(rows, [old for old, _ in pairs])
    sums = total(counts)
    return {
        "before": measures(sums[:4]),
        "after": measures(sums[4:]),
        "difference": _differences(sums),
        "intervals": intervals((total(counts[at] for at in cluster) for cluster in clusters), _differences),
        "resampled": unit,
    }


def _differences(sums: Sequence[float]) -> dict[str, float | None]:
    before, after = measures(sums[:4]), measures(sums[4:])
    return {
        name: None if (old := before[name]) is None or new is None else new - old
        for name, new in after.items()
    }
