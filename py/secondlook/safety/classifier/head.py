"""The logistic head and the decision. `python -m training.safety.train` writes head.json."""

import json
import math
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import Any

Vector = Sequence[float]


@cache
def _head() -> Any:
    return json.loads((files(__package__) / "head.json").read_bytes())


def features(ids: Sequence[int], vector: Vector) -> dict[str, float]:
    """The encoder's mean vector, and beside it the tokens and pairs of tokens, each scaled to length 1."""
    length = math.hypot(*vector) or 1
    tokens = {*map(str, ids), *(f"{first} {second}" for first, second in pairwise(ids))}
    meaning = {f"v{index}": value / length for index, value in enumerate(vector)}
    return meaning | dict.fromkeys(sorted(tokens), len(tokens) ** -0.5)


def kind_of_risk(ids: Sequence[int], vector: Vector, *, minor: bool) -> str | None:
    """The kind of risk in one piece of a message, if any."""
    head, seen = _head(), features(ids, vector)
    if _logit(head["risk"], seen) < head["thresholdUnder18" if minor else "threshold"]:
        return None
    return "self-harm" if _logit(head["selfHarm"], seen) > 0 else "suicide"


def _logit(line: dict[str, Any], seen: dict[str, float]) -> float:
    weights = line["weights"]
    return float(line["bias"] + sum(weights.get(name, 0) * value for name, value in seen.items()))
