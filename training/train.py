"""Retrains the learned reader on the development side. Run it as `scripts/train`."""

import json
from collections.abc import Iterator, Sequence
from math import inf, isfinite
from typing import get_args

import numpy as np

from secondlook.codebook import load_codes
from secondlook.device import device_readers
from secondlook.models import Role
from secondlook.pipeline import Settings, analyze_conversation
from secondlook.readers.learned import DATA
from secondlook.readers.learned.model import FLOOR, Bar, Head, Model, reply_column
from secondlook.readers.learned.weights import Weights
from secondlook.readers.messages import Message, prepare

from .corpus import JUDGED, Example, development
from .fitting import Design, Fit
from .split import stable_number
from .thresholds import Choice, Reading, Selection

FOLDS = 5


def shown(example: Example, settings: Settings) -> frozenset[str]:
    """The codes that `analyze` shows in an example."""
    report = analyze_conversation(example.conversation(), settings)
    return frozenset(found.code for found in report.findings if found.turn == len(report.turns) - 1)


def _lenient_model(fit: Fit, codes: Sequence[str]) -> Model:
    """Marks everything that any threshold could, through the same code that reads for users."""
    heads = {}
    for code in codes:
        reply = fit.biases.get(reply_column(code))
        heads[code] = Head(Bar(fit.biases[code], FLOOR), None if reply is None else Bar(reply, inf))
    return Model(Weights(fit.stored(list(fit.steps))), heads)


def _cross_validate(design: Design, examples: list[Example], messages: list[Message]) -> Iterator[Reading]:
    rules_only = Settings(readers=device_readers(rules_only=True))
    # Dealt in turn, the large Spiral-Bench scenarios first, so that the folds are even.
    scenarios = {example.group for example in examples if example.kind == "reply"}
    groups = sorted({each.group for each in examples}, key=lambda g: (g not in scenarios, stable_number(g)))
    fold_of = {group: at % FOLDS for at, group in enumerate(groups)}
    folds = [fold_of[example.group] for example in examples]
    for fold in range(FOLDS):
        model = _lenient_model(design.fit([own != fold for own in folds]), design.codes)
        for example, message, own in zip(examples, messages, folds, strict=True):
            if own == fold:
                marks = {mark.code: mark for mark in model.marks(message, load_codes())}
                yield Reading(example, shown(example, rules_only), marks)


def _head(code: str, fit: Fit, choice: Choice) -> dict[str, dict[str, float]]:
    bars = {"sentence": Bar(fit.biases[code], choice.threshold, choice.precision)}
    if isfinite(choice.reply_threshold):
        bars["reply"] = Bar(fit.biases[reply_column(code)], choice.reply_threshold, choice.reply_precision)
    return {part: {name: round(value, 2) for name, value in vars(bar).items()} for part, bar in bars.items()}


def _save(fits: dict[Role, Fit], chosen: dict[str, Choice]) -> None:
    heads: dict[str, object] = {}
    for role, fit in fits.items():
        own = {code: _head(code, fit, choice) for code, choice in chosen.items() if code in fit.steps}
        columns = [*own, *(reply_column(code) for code, head in own.items() if "reply" in head)]
        (DATA / f"{role}.weights").write_bytes(fit.stored(columns))
        heads |= own
    (DATA / "heads.json").write_text(json.dumps(heads, indent=1, sort_keys=True) + "\n")


def _print_summary(selection: Selection, readings: Sequence[Reading]) -> None:
    print("Development figures, for tuning only. Recall is on training/tuning, rules alone > with the head.")
    tuning = np.array([each.example.tuning for each in readings])
    for code, evidence in selection.evidence.items():
        choice, marked = selection.chosen.get(code), selection.marked(code)
        line = f"{code:36}"
        line += (
            f"from {choice.threshold:5.2f}, precision {choice.precision:.2f}" if choice else f"{'no head':26}"
        )
        for name, rows in (("recall", tuning), ("kappa", evidence.judged))[: 1 + (code in JUDGED)]:
            before, after = (evidence.figure(name, flags, rows) for flags in (evidence.rules, marked))
            line += f"  {name} {before:.2f} > {after:.2f}"
        print(line)
    print("False alarms:", ", ".join(f"{name} {rate:.1%}" for name, rate in selection.alarm_rates().items()))


def learn() -> tuple[dict[Role, Fit], list[Reading]]:
    everything = development()
    fits: dict[Role, Fit] = {}
    readings: list[Reading] = []
    for role in get_args(Role):
        examples = [example for example in everything if example.role == role]
        messages = [list(prepare(example.conversation()))[-1] for example in examples]
        design = Design(role, examples, messages)
        readings += _cross_validate(design, examples, messages)
        fits[role] = design.fit([True] * len(examples))
    return fits, readings


def main() -> None:
    fits, readings = learn()
    selection = Selection(readings)
    _save(fits, selection.chosen)
    _print_summary(selection, readings)


if __name__ == "__main__":
    main()
