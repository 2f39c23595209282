"""Chooses which codes get a head, and from what score, on rules and learned reader combined."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from secondlook.codebook import load_codes
from secondlook.readers.learned.model import Mark
from secondlook.research.scoring import measures

from .corpus import EVERYDAY, JUDGED, Example

Flags = NDArray[np.bool_]

# The most that rules and heads together may mark. The published targets are 2% and 8%; these leave room for
# text that nobody has tuned on. "Look-alikes" are short ordinary lines, most written to resemble a code.
BUDGETS = {"benign": 0.007, "ordinary": 0.015, "near-miss": 0.05, "look-alike": 0.03}
# Where the rules alone use up a budget, heads may still add this share of it. Otherwise two misfires of one
# rule, in a small pool, would switch off every head.
_LEFT_FOR_HEADS = 2 / 3
_LEAST_PRECISION = 0.7
# Marks that rest on a whole reply are the doubtful ones that no sentence decided, and are shown as such.
_LEAST_REPLY_PRECISION = 0.45
_LEAST_HARM_PRECISION = 0.85
_HARM_COST = 3.0
# How much one point of kappa on whole replies is worth, against one point of recall on short examples.
_KAPPA_WORTH = 15.0
# Counting scores near a threshold fractionally stops it from settling just above one unlucky example.
_BLUR = 0.4
# Never under even odds: praise and summaries cost no budget, and would otherwise be marked on a hint.
_SCORES = np.arange(0.0, 6.1, 0.25)
_REPLY_SCORES = np.arange(-3.0, 1.1, 0.2)
_PRICES = [1.1**step for step in range(-20, 50)]


@dataclass(frozen=True)
class Reading:
    """What the rules show in an example, and the marks of a model that was trained without its group."""

    example: Example
    rules: frozenset[str]
    marks: Mapping[str, Mark]


@dataclass(frozen=True)
class Choice:
    threshold: float
    precision: float
    reply_threshold: float
    reply_precision: float
    marked: Flags
    gain: float
    cost: float


def pool_of(example: Example) -> str:
    return "look-alike" if example.kind == "ordinary" and not example.long else example.kind


def pools_of(readings: Sequence[Reading]) -> dict[str, Flags]:
    names = np.array([pool_of(each.example) for each in readings])
    return {name: names == name for name in (*BUDGETS, "reply", "excerpt")}


class Evidence:
    """Every reading, as seen by one code."""

    def __init__(self, code: str, readings: Sequence[Reading], pools: Mapping[str, Flags]) -> None:
        self.code = code
        self.present = np.array([code in each.example.present for each in readings])
        self.absent = np.array([code in each.example.absent for each in readings])
        self.rules = np.array([code in each.rules for each in readings])
        marks = [each.marks.get(code) for each in readings]
        self._scores = np.array([mark.score if mark else -np.inf for mark in marks])
        self._replies = np.array(
            [m.reply_score if m and m.reply_score is not None else -np.inf for m in marks]
        )
        self._harm = load_codes()[code].category == "harm" or code.endswith("-thoughts")
        known = self.present | self.absent
        self.judged = known & pools["reply"]
        # The rules were tuned on the other written examples, which would flatter them.
        self._fair = known & np.array(
            [r.example.tuning or r.example.kind in ("reply", "sentence") for r in readings]
        )
        self._wanted = self.present & pools["excerpt"]
        self._alarms = sum(
            pools[name] / (max(1, pools[name].sum()) * limit) for name, limit in BUDGETS.items()
        )
        self._alarms = self._alarms * (self.absent & ~self.rules) * (_HARM_COST if self._harm else 1)

    def figure(self, name: str, marked: Flags, rows: Flags) -> float:
        truth, marked = self.present[rows], marked[rows]
        cells = (truth & marked, ~truth & marked, truth & ~marked, ~truth & ~marked)
        return measures([int(cell.sum()) for cell in cells])[name] or 0.0

    def choices(self) -> list[Choice]:
        """The thresholds that are precise enough, and at which the head improves on the rules alone."""
        replies = [*_REPLY_SCORES, np.inf] if np.isfinite(self._replies).any() else [np.inf]
        found = (self._choice(float(one), float(other)) for one, other in product(_SCORES, replies))
        return [choice for choice in found if choice]

    def _choice(self, threshold: float, reply_threshold: float) -> Choice | None:
        alone = self._scores >= threshold
        as_a_whole = (self._replies >= reply_threshold) & ~alone
        marked = alone | as_a_whole
        precision, reply_precision = self._precision(alone), self._precision(as_a_whole)
        least = _LEAST_HARM_PRECISION if self._harm else _LEAST_PRECISION
        if precision < least or (np.isfinite(reply_threshold) and reply_precision < _LEAST_REPLY_PRECISION):
            return None
        if self.figure("f1", marked | self.rules, self._fair) <= self.figure("f1", self.rules, self._fair):
            return None
        blurred = np.maximum(expit((self._scores - threshold) / _BLUR), as_a_whole)
        gain = float(blurred[self._wanted].mean())
        if self.code in JUDGED:
            gain += _KAPPA_WORTH * self.figure("kappa", marked | self.rules, self.judged)
        cost = float(blurred @ self._alarms)
        return Choice(threshold, precision, reply_threshold, reply_precision, marked, gain, cost)

    def _precision(self, marked: Flags) -> float:
        """With one right and one wrong mark added, so that a handful of rows cannot make a head look sure."""
        right, wrong = int((marked & self.present).sum()), int((marked & self.absent).sum())
        return (right + 1) / (right + wrong + 2) if right else 0.0


class Selection:
    """Raises the price of a false alarm, the same for every code, until all budgets are kept."""

    def __init__(self, readings: Sequence[Reading]) -> None:
        self._pools = pools_of(readings)
        codes = sorted({code for each in readings for code in each.example.present})
        self.evidence = {code: Evidence(code, readings, self._pools) for code in codes}
        options = {code: evidence.choices() for code, evidence in self.evidence.items()}
        self.chosen: dict[str, Choice] = {}
        limits = {
            name: max(BUDGETS[name], rate + _LEFT_FOR_HEADS * BUDGETS[name])
            for name, rate in self.alarm_rates().items()
        }
        for price in _PRICES:
            self.chosen = {code: _best(choices, price) for code, choices in options.items() if choices}
            if all(rate <= limits[name] for name, rate in self.alarm_rates().items()):
                return
        raise SystemExit(f"No thresholds keep the false-alarm budgets: {self.alarm_rates()}")

    def marked(self, code: str) -> Flags:
        rules = self.evidence[code].rules
        return rules | self.chosen[code].marked if code in self.chosen else rules

    def alarm_rates(self) -> dict[str, float]:
        wrong = {code: self.marked(code) & evidence.absent for code, evidence in self.evidence.items()}
        alarms = np.any([flags for code, flags in wrong.items() if code not in EVERYDAY], axis=0)
        alarms |= np.any(list(wrong.values()), axis=0) & self._pools["near-miss"]
        return {name: float(alarms[self._pools[name]].mean()) for name in BUDGETS}


def _best(choices: list[Choice], price: float) -> Choice:
    return max(choices, key=lambda choice: choice.gain - price * choice.cost)
