"""Seeded 95% percentile intervals for any figure that is computed from summed counts."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from math import exp, isclose, isqrt, lgamma, log
from operator import mul
from random import Random

RESAMPLES = 1000
# With fewer independent units than this, resampling says nothing.
FEWEST_UNITS = 5
# A corpus's units are dealt into at most this many groups, so that memory does not grow with it.
MOST_UNITS = 40

Interval = tuple[float, float]
Statistic = Callable[[Sequence[float]], Mapping[str, float | None]]


def intervals(units: Iterable[Sequence[float]], statistic: Statistic) -> dict[str, Interval | None]:
    """Give each unit a Poisson weight. Units with equal counts share one draw, which keeps this quick."""
    alike = Counter(map(tuple, units))
    kinds = sorted(alike)
    columns = list(zip(*kinds, strict=True))
    random = Random(0)
    samples: dict[str, list[float]] = {}
    for drawn in zip(*(_poisson(alike[kind], random) for kind in kinds), strict=True):
        for name, value in statistic([sum(map(mul, drawn, column)) for column in columns]).items():
            samples.setdefault(name, []).extend(() if value is None else (value,))
    enough = alike.total() >= FEWEST_UNITS
    return {name: middle(values) if enough and values else None for name, values in samples.items()}


@lru_cache(maxsize=1)
def weights(units: int) -> list[tuple[int, ...]]:
    """Each resample's weight for each unit, for a figure with too many sums to go through `intervals`."""
    random = Random(0)
    return list(zip(*(_poisson(1, random) for _ in range(units)), strict=True))


def bounds(name: str, interval: Interval | None) -> dict[str, float | None]:
    """An interval as two columns."""
    low, high = interval or (None, None)
    return {f"{name}_low": low, f"{name}_high": high}


def middle(values: list[float]) -> Interval | None:
    """A figure that no resample moves, such as one hit out of one, is not thereby certain."""
    values.sort()
    tail = int(len(values) * 0.025)
    low, high = values[tail], values[-1 - tail]
    return None if isclose(low, high, abs_tol=1e-12) else (low, high)


def _poisson(mean: int, random: Random) -> list[int]:
    counts, cumulative = _distribution(mean)
    return random.choices(counts, cum_weights=cumulative, k=RESAMPLES)


@lru_cache(maxsize=64)
def _distribution(mean: int) -> tuple[range, list[float]]:
    reach = 6 * isqrt(mean) + 6
    counts = range(max(0, mean - reach), mean + reach)
    return counts, list(accumulate(exp(k * log(mean) - mean - lgamma(k + 1)) for k in counts))
