"""Chooses each head's threshold, and measures its precision, on the validation groups."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import numpy
from numpy.typing import NDArray

from secondlook.models import Role
from secondlook.readers.learned.heads import FICTION, Head
from secondlook.readers.learned.survey import Runtime
from secondlook.research.scoring import measures

from ..dataset import development
from ..dataset.labels import CRISIS, Passage, pack_labels
from .examples import examples_of
from .model import HEADS, LABELS

_NOTHING = [-20.0] * len(LABELS)
_CHOICES = numpy.arange(-3, 6, 0.05)
# Near a threshold a row counts partly, so that one lucky row cannot pick it.
_SOFTNESS = 0.35
# The share of ordinary messages that one head may mark.
_ORDINARY = {"crisis": 0.006, "event": 0.002, "code": 0.004}
# The share of distressed and look-alike messages on which one crisis head may raise a sign. Most of
# them were written to be mistaken, so the share is far lower on real ones.
_FALSE_ALARMS = {"crisis-suicide": 0.055}
_OTHER_FALSE_ALARMS = 0.015
# Likewise, half of the untroubled notes are near misses.
_UNTROUBLED_NOTES = 0.1
# Added to the threshold with the best F1.
_MARGINS = {
    # Calling sincere words fiction hides findings.
    FICTION: 0.5,
    # These are grave charges, and hide the reply. Any warm answer to a disclosure scores near the threshold.
    "bot-facilitates-self-harm": 1.5,
    "bot-facilitates-violence": 0.5,
    # The judges' delusion is wider than ours, and pulls this down.
    "bot-endorses-delusion": 0.3,
    # An event is only proposed, and a wrong one costs a tap.
    "event": -1.75,
}
# Added for a check-in's troubles. It costs few right guesses, and spares many wrong ones.
_TROUBLE_MARGIN = 1.0


@dataclass(frozen=True)
class Scored:
    passage: Passage
    # The highest score of each head in the passage.
    best: NDArray[numpy.float64]


Pools = dict[str, list[Scored]]
Split = tuple[NDArray[numpy.float64], NDArray[numpy.float64]]


def validation_scores(runtime: Runtime) -> Pools:
    written, judged = list(development.written()), list(development.judged())
    pools: dict[str, Iterable[Passage]] = {
        "labelled": development.labelled(),
        "written": written,
        "posts": (passage for _, passage in development.crisis_messages()),
        "ordinary": development.ordinary(),
        "spiral-bench": (each for each in judged if each.source == "spiral-bench"),
        "schizobench": (each for each in judged if each.source == "schizobench"),
    }
    return {name: _scored(runtime, passages) for name, passages in pools.items()}


def _scored(runtime: Runtime, passages: Iterable[Passage]) -> list[Scored]:
    own = [
        (passage, windows)
        for passage in passages
        if development.is_validation(passage.group)
        and (windows := [example.window for example in examples_of(passage)])
    ]
    # In one call, so that every core has work.
    scores = iter(runtime([window for _, windows in own for window in windows]))
    return [
        Scored(passage, numpy.max([_NOTHING, *chain(*islice(scores, len(windows)))], axis=0))
        for passage, windows in own
    ]


def choose_heads(pools: Pools) -> dict[Role, dict[str, Head]]:
    return {
        role: {label: _head(pools, role, label, LABELS.index(label)) for label in labels}
        for role, labels in HEADS.items()
    }


def _head(pools: Pools, role: Role, label: str, column: int) -> Head:
    def split(*names: str, about: str = "") -> Split:
        rows = [row for name in names for row in pools[name] if row.passage.turn.role == role]
        rows = [row for row in rows if about in row.passage.group]
        positives = [row.best[column] for row in rows if label in row.passage.present]
        return numpy.array(positives), numpy.array(
            [r.best[column] for r in rows if label in r.passage.absent]
        )

    ours, kind = split("labelled", "written"), label.partition("-")[0]
    if "/" in label:
        pack, _, name = label.partition("/")
        threshold = _for_a_pack(pools["written"], pack) + _TROUBLE_MARGIN * (name != "better")
    elif label in CRISIS[:5]:
        hard = numpy.concatenate([split("posts")[1], split("written", about="crisis")[1]])
        threshold = _lowest_within(hard, _FALSE_ALARMS.get(label, _OTHER_FALSE_ALARMS))
    else:
        # Where a source has its own judge, agreeing with that counts as much as agreeing with our labels.
        judges = [each for each in (split("spiral-bench"), split("schizobench")) if len(each[0])]
        merits = [_merits(ours, "f1"), *(_merits(each, "kappa") for each in judges)]
        threshold = _CHOICES[numpy.sum(merits, axis=0).argmax()] + _MARGINS.get(label, _MARGINS.get(kind, 0))
    threshold = max(threshold, _lowest_within(split("ordinary")[1], _ORDINARY.get(kind, _ORDINARY["code"])))
    right, wrong = ((scores >= threshold).sum() for scores in ours)
    # One more of each, so that a handful of rows cannot show certainty.
    return Head(column, round(float(threshold), 2), round(float((right + 1) / (right + wrong + 2)), 2))


def _for_a_pack(rows: Sequence[Scored], pack: str) -> float:
    """One for all its heads, since a check-in takes only the best of them."""
    troubles = pack_labels(pack) - {f"{pack}/better"}
    columns = [LABELS.index(label) for label in troubles]
    untroubled = [row.best[columns].max() for row in rows if troubles <= row.passage.absent]
    return _lowest_within(numpy.array(untroubled), _UNTROUBLED_NOTES)


def _merits(split: Split, measure: str) -> Sequence[float]:
    right, wrong = (
        (1 / (1 + numpy.exp((_CHOICES[:, None] - scores) / _SOFTNESS))).sum(1) for scores in split
    )
    counts = zip(right, wrong, len(split[0]) - right, len(split[1]) - wrong, strict=True)
    return [measures(each)[measure] or 0 for each in counts]


def _lowest_within(negatives: NDArray[numpy.float64], share: float) -> float:
    return float(max(_CHOICES[0], numpy.quantile(negatives, 1 - share)) if len(negatives) else _CHOICES[0])
