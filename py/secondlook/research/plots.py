"""Plots and tables as one HTML page, which loads nothing and can run nothing."""

from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from math import ceil, floor, log2, log10
from typing import NamedTuple

from ..report.markup import Node, node, standalone
from ..wording import number
from .bootstrap import Interval
from .printing import NOTHING, Table, figure

_MOST_TICKS = 5


class Point(NamedTuple):
    label: str
    value: float
    interval: Interval | None = None
    # Another source's figure, drawn as a ring.
    other: float | None = None


class Axis(NamedTuple):
    ticks: list[float]
    logarithmic: bool = False

    def share(self, value: float) -> float:
        """From 0 at the first tick to 1 at the last."""
        low, high, at = (log2(x) if self.logarithmic else x for x in (self.ticks[0], self.ticks[-1], value))
        return (at - low) / (high - low)


def _extremes(points: Iterable[Point], always: float) -> Interval:
    values = [always, *(x for p in points for x in (p.value, p.other, *(p.interval or ())) if x is not None)]
    return min(values), max(values)


def plain_axis(points: Iterable[Point]) -> Axis:
    """Round numbers that take in zero."""
    low, high = _extremes(points, 0)
    high = high if high > low else 1
    least = (high - low) / _MOST_TICKS
    step = next(step for n in (1, 2, 5, 10) if (step := n * 10.0 ** floor(log10(least))) >= least)
    return Axis([n * step for n in range(floor(low / step), ceil(high / step) + 1)])


def ratio_axis(points: Iterable[Point]) -> Axis:
    """Halving and doubling are equally far from 1."""
    low, high = map(log2, _extremes(points, 1))
    step = max(1, ceil((high - low) / _MOST_TICKS))
    powers = range(min(-1, floor(low / step)), max(1, ceil(high / step)) + 1)
    return Axis([2.0 ** (power * step) for power in powers], logarithmic=True)


def dot_plot(points: Sequence[Point], axis: Axis, caption: str) -> Node:
    """A row for each point. Positions are percentages, so the text keeps its size at any width."""

    def x(value: float) -> str:
        return f"{axis.share(value):.2%}"

    def marks(point: Point) -> Iterator[Node]:
        for tick in axis.ticks:
            kind = "line.base" if tick == axis.logarithmic else "line.grid"
            yield node(kind, x1=x(tick), x2=x(tick), y1="0", y2="100%")
        if point.interval:
            yield node("line.range", x1=x(point.interval[0]), x2=x(point.interval[1]), y1="50%", y2="50%")
        if point.other is not None:
            yield node("circle.other", cx=x(point.other), cy="50%", r="5")
        yield node("circle.dot", cx=x(point.value), cy="50%", r="4")

    scale = [node("span.blank"), node("svg", *(node("text", number(n), x=x(n), y="70%") for n in axis.ticks))]
    rows = (part for point in points for part in (node("span", point.label), node("svg", *marks(point))))
    # The table beside it has the same figures.
    return node(
        "figure", node("figcaption", caption), node("div.dots", *scale, *rows, *scale, aria_hidden="true")
    )


def line_plot(points: Sequence[Point | None], labels: Sequence[str], axis: Axis, caption: str) -> Node:
    """Points from left to right, one for each label."""

    def x(at: int) -> str:
        return f"{(at + 0.5) / len(points):.2%}"

    def y(value: float) -> str:
        return f"{1 - axis.share(value):.2%}"

    def marks() -> Iterator[Node]:
        for tick in axis.ticks:
            yield node("line.grid" if tick else "line.base", x1="0", x2="100%", y1=y(tick), y2=y(tick))
            yield node("text.left", number(tick), x="-6", y=y(tick))
        for at, point in enumerate(points):
            if at % ceil(len(points) / (2 * _MOST_TICKS)) == 0:
                yield node("text", labels[at], x=x(at), y="100%", dy="18")
            if not point:
                continue
            if at and (before := points[at - 1]):
                yield node("line.path", x1=x(at - 1), y1=y(before.value), x2=x(at), y2=y(point.value))
            if point.interval:
                yield node("line.range", x1=x(at), x2=x(at), y1=y(point.interval[0]), y2=y(point.interval[1]))
            said = node("title", f"{point.label}: {figure(point.value, point.interval)}")
            yield node("circle.dot", said, cx=x(at), cy=y(point.value), r="4")

    return node(
        "figure", node("figcaption", caption), node("svg.lines", *marks(), role="img", aria_label=caption)
    )


def section(table: Table, plot: Node | None = None) -> Node:
    header, *rows = table.cells()
    grid = node(
        "table",
        node("tr", *(node("th", cell, scope="col") for cell in header)),
        *(node("tr", *(node("td", cell) for cell in row)) for row in rows),
    )
    return node(
        "section",
        node("h2", table.title),
        node("p", table.note) if table.note else None,
        plot if rows else None,
        node("div.wide", grid, tabindex="0") if rows else node("p", NOTHING()),
    )


def page(title: str, *parts: Node) -> str:
    style = files(__package__).joinpath("plots.css").read_text(encoding="utf-8")
    return standalone(title, style, node("body", node("main", node("h1", title), *parts)))
