"""Trains one code's head, and tries the same recipe on groups that it was not shown."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy

from ...models.codebook import Code
from ...models.heads import TrainedHead
from ...models.research import GoldRow
from .examples import Example, bags_of
from .fitting import Array, Bags, fit

FOLDS = 5
# Of messages with the code, and of messages without it.
FEWEST = 3
# Scores this near a threshold count on both sides of it, so that one message cannot decide where it lies.
_BLUR = 0.25


class Learned(NamedTuple):
    head: TrainedHead
    # The rows that were marked while their group was held out.
    marked: list[int]
    # The rows that our own head marks, if we have one.
    shipped: list[int] | None


def is_enough(present: Sequence[bool], groups: Sequence[object]) -> bool:
    sides = ([group for group, own in zip(groups, present, strict=True) if own == side] for side in (1, 0))
    return all(len(side) >= FEWEST and len(set(side)) > 1 for side in sides)


def deal(present: Sequence[bool], groups: Sequence[object]) -> Array:
    """Each message's fold. A group stays whole, and those with the code are spread evenly."""
    members: dict[object, list[int]] = defaultdict(list)
    for at, group in enumerate(groups):
        members[group].append(at)
    counts = {group: sum(present[at] for at in own) for group, own in members.items()}
    folds = numpy.zeros(len(groups), int)
    with_code, without = [0] * FOLDS, [0] * FOLDS
    for group in sorted(members, key=lambda group: (-counts[group], -len(members[group]))):
        loads = (
            zip(with_code, without, strict=True) if counts[group] else zip(without, with_code, strict=True)
        )
        fold = min(enumerate(loads), key=lambda pair: pair[1])[0]
        folds[members[group]] = fold
        with_code[fold] += counts[group]
        without[fold] += len(members[group]) - counts[group]
    return folds


def learn(
    code: Code, examples: Sequence[Example], rows: Sequence[GoldRow], groups: Sequence[object]
) -> Learned | None:
    """None if too few messages have a sentence that could be marked."""
    examples = [example for example in examples if example.sentences]
    at = numpy.array([example.row for example in examples])
    labels = [code.id in rows[row].present for row in at], [groups[row] for row in at]
    if not is_enough(*labels):
        return None
    bags = bags_of(code, examples, rows)
    marked, threshold = cross_validate(bags, deal(*labels))
    fitted = fit(bags, numpy.ones(len(at), bool))
    head = TrainedHead(
        # One hit out of one is not certainty.
        precision=round(((marked & bags.present).sum() + 1) / (marked.sum() + 2), 2),
        bias=fitted.bias - threshold,
        shipped_weight=0 if bags.shipped is None else fitted.shipped_weight,
        weights=[float(f"{weight:.6g}") for weight in fitted.weights],
    )
    shipped = None if bags.shipped is None else at[bags.best(bags.shipped) >= 0].tolist()
    return Learned(head, at[marked].tolist(), shipped)


def cross_validate(bags: Bags, folds: Array) -> tuple[Array, float]:
    """What is marked when held out, and the threshold to use. No fold has a say in its own threshold."""

    def scores_without(*held_out: int) -> Array:
        chosen = ~numpy.isin(folds, held_out)
        if len(set(bags.present[chosen])) < 2:
            return numpy.full(len(folds), numpy.nan)
        return bags.best(fit(bags, chosen).scores(bags.vectors, bags.shipped))

    used = numpy.unique(folds)
    outer, inner = numpy.full(len(folds), numpy.nan), numpy.full((FOLDS, len(folds)), numpy.nan)
    for fold in used:
        outer[folds == fold] = scores_without(fold)[folds == fold]
    for one, other in combinations(used, 2):
        scores = scores_without(one, other)
        inner[one, folds == other], inner[other, folds == one] = scores[folds == other], scores[folds == one]
    thresholds = numpy.array([_threshold(scores, bags.present) for scores in inner])
    return outer >= thresholds[folds], _threshold(outer, bags.present)


def _threshold(scores: Array, present: Array) -> float:
    """Where Cohen's kappa is highest. F1 would reward marking everything."""
    known = ~numpy.isnan(scores)
    scores, present = scores[known], present[known]
    if len(set(present)) < 2:
        return 0.0
    tried = numpy.linspace(scores.min(), scores.max(), 200)
    marks = (1 + numpy.tanh((scores - tried[:, None]) / (2 * _BLUR))) / 2
    share, base = marks.mean(1), present.mean()
    kappa = 2 * (marks @ present / len(present) - share * base) / (share + base - 2 * share * base)
    return float(tried[kappa.argmax()])
