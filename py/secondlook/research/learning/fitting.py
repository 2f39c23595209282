"""Fits one head: a logistic regression on sentences, from labels that may be about whole messages."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy

from ...models.heads import VECTOR

Array = Any

# How strongly weights are held to 0. Where our own head already reads the code, they only correct it.
_PENALTY, _PENALTY_BESIDE_OURS = 10.0, 300.0
# The bias, and our head's weight, are held more loosely.
_LOOSE = 0.1
_STEPS, _REMEMBERED, _SETTLED = 100, 10, 1e-4


class Bags(NamedTuple):
    """Messages for one code. `sizes` and `present` go by message, and the rest by sentence."""

    vectors: Array
    # How far above its threshold our own head scores, if we have one.
    shipped: Array | None
    sizes: Array
    present: Array
    suspect: Array

    def best(self, scores: Array) -> Array:
        """A message scores as its best sentence."""
        return numpy.maximum.reduceat(scores, self.sizes.cumsum() - self.sizes)


class Fitted(NamedTuple):
    weights: Array
    shipped_weight: float
    bias: float

    def scores(self, vectors: Array, shipped: Array | None) -> Array:
        return vectors @ self.weights + self.bias + (0 if shipped is None else self.shipped_weight * shipped)


def fit(bags: Bags, chosen: Array) -> Fitted:
    """On the chosen messages. With nothing to learn from, the result is our own head."""
    kept = numpy.repeat(chosen, bags.sizes) & bags.suspect
    message = numpy.repeat(chosen.cumsum() - 1, bags.sizes)[kept]
    starts, present = numpy.flatnonzero(numpy.diff(message, prepend=-1)), bags.present[chosen]
    table = bags.vectors[kept]
    mean, spread = table.mean(0), table.std(0) + 1e-3
    table -= mean
    table /= spread
    shipped = numpy.zeros(len(table)) if bags.shipped is None else bags.shipped[kept]
    penalty = _PENALTY if bags.shipped is None else _PENALTY_BESIDE_OURS
    held = numpy.array([*[penalty] * VECTOR, 10 * _LOOSE, _LOOSE])

    def loss(change: Array) -> tuple[float, Array]:
        scores = table @ change[:-2].astype(numpy.float32) + (1 + change[-2]) * shipped + change[-1]
        # A message's odds are the sum of its sentences', so one telling sentence is enough.
        odds = numpy.logaddexp.reduceat(scores, starts)
        surprise = numpy.logaddexp(0, odds)
        slope = (numpy.exp(odds - surprise) - present)[message] * numpy.exp(scores - odds[message])
        gradient = numpy.hstack([slope.astype(numpy.float32) @ table, slope @ shipped, slope.sum()])
        return (surprise - present * odds).sum() + held @ change**2 / 2, gradient + held * change

    change = _minimise(loss, 1 / (held + numpy.array([*[len(present) / 10] * VECTOR, 0, 0])))
    weights = change[:-2] / spread
    return Fitted(weights.astype(numpy.float32), float(1 + change[-2]), float(change[-1] - mean @ weights))


def _minimise(loss: Callable[[Array], tuple[float, Array]], scales: Array) -> Array:
    """L-BFGS, from 0. SciPy's would add over 100 MB to every install."""
    point = numpy.zeros(len(scales))
    value, gradient = loss(point)
    history: list[tuple[Array, Array]] = []
    for _ in range(_STEPS):
        step = -_newton_step(gradient, history, scales)
        while (tried := loss(point + step))[0] > value + 1e-4 * (gradient @ step):
            step /= 2
            if abs(step).max() < 1e-9:
                return point
        if step @ (tried[1] - gradient) > 1e-10:
            history = [*history[1 - _REMEMBERED :], (step, tried[1] - gradient)]
        gain, point, (value, gradient) = value - tried[0], point + step, tried
        if gain <= _SETTLED * value and len(history) == _REMEMBERED:
            break
    return point


def _newton_step(gradient: Array, history: list[tuple[Array, Array]], scales: Array) -> Array:
    step, shares = gradient.copy(), []
    for moved, turned in reversed(history):
        shares.append(moved @ step / (moved @ turned))
        step -= shares[-1] * turned
    step *= scales
    if history:
        moved, turned = history[-1]
        step *= moved @ turned / (turned @ (scales * turned))
    for (moved, turned), share in zip(history, reversed(shares), strict=True):
        step += (share - turned @ step / (moved @ turned)) * moved
    return step
