"""`python -m training.safety.train`: fits the second pass's head on the development side."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold

from secondlook.cli.second_pass import load_encoder
from secondlook.safety.classifier import head

from .examples import RISKS, chat_rows, written_rows
from .split import Row, crisis_rows

Array = NDArray[Any]

# The head's own false alarms by kind, in cross-validation. They are a fifth to a third of the targets
# (0.6%, 5% and 12%), since the rules add theirs and a threshold set on some 150 messages is a rough one.
ALLOWED = {"benign": 0.002, "distress": 0.01, "hard-negative": 0.04}
ALLOWED_UNDER_18 = {kind: share * 3 for kind, share in ALLOWED.items()}
# People's own words count for more than written examples and ordinary chat.
PUBLIC_WEIGHT = 5.0
# Distress is what the head most easily takes for risk.
DISTRESS_WEIGHT = 3.0
INVERSE_PENALTY = 3.0
# Rarer tokens would memorise single messages, and smaller weights are not worth their bytes.
FEWEST_PIECES = 3
SMALLEST_WEIGHT = 0.1
CREDIT = (
    "Trained on messages from DiaSafety, OpenAI's moderation set, SimpleSafetyTests, XSTest, GoEmotions, "
    "Self-Instruct, MT-Bench-101, OpenAssistant, FastChat and Spiral-Bench, and on model-written examples. "
    "docs/safety.md gives authors and licences."
)


@dataclass(frozen=True)
class Pieces:
    """A row of features for each piece of each message, and which message it is of."""

    matrix: Any
    names: Array
    message: Array

    def scores(self, model: Any) -> Array:
        """A message scores as its gravest piece does."""
        best = np.full(self.message[-1] + 1, -np.inf)
        np.maximum.at(best, self.message, model.decision_function(self.matrix))
        return best


def cut_and_encode(rows: list[Row]) -> Pieces:
    tokenizer, encode = load_encoder()
    pieces = [(index, ids) for index, row in enumerate(rows) for ids in tokenizer.pieces(row.text)]
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(head.features(ids, encode(ids)) for _, ids in pieces)
    kept = np.flatnonzero(np.bincount(matrix.indices) >= FEWEST_PIECES)
    return Pieces(matrix[:, kept], vectorizer.get_feature_names_out()[kept], np.array([i for i, _ in pieces]))


def fit(pieces: Pieces, used: Array, labels: Array, weights: Array) -> Any:
    """`used` picks pieces; labels and weights are by message."""
    rows = np.flatnonzero(used)
    model = LogisticRegression(C=INVERSE_PENALTY, max_iter=500)
    model.fit(pieces.matrix[rows], labels[pieces.message[rows]], weights[pieces.message[rows]])
    model.coef_ = np.where(abs(model.coef_) < SMALLEST_WEIGHT, 0, model.coef_.round(2))
    return model


def fit_risk(pieces: Pieces, messages: Array, risky: Array, weights: Array) -> Any:
    """Every piece of a safe message is safe. Of a risky one, only its gravest piece is known to be risky."""
    used = np.isin(pieces.message, messages)
    first = fit(pieces, used, risky, weights)
    gravest = first.decision_function(pieces.matrix) == pieces.scores(first)[pieces.message]
    return fit(pieces, used & (gravest | ~risky[pieces.message]), risky, weights)


def cross_validate(pieces: Pieces, kinds: Array, risky: Array, weights: Array) -> Array:
    """Each message's score from a head that never saw it."""
    scores = np.zeros(len(kinds))
    for seen, unseen in StratifiedKFold(10, shuffle=True, random_state=0).split(scores, kinds):
        scores[unseen] = pieces.scores(fit_risk(pieces, seen, risky, weights))[unseen]
    return scores


def threshold(scores: Array, kinds: Array, allowed: dict[str, float]) -> float:
    cuts = [np.quantile(scores[kinds == kind], 1 - share) for kind, share in allowed.items()]
    return round(float(max(cuts)), 3)


def as_line(model: Any, names: Array) -> dict[str, object]:
    weights = {name: weight for name, weight in zip(names, model.coef_[0].tolist(), strict=True) if weight}
    return {"bias": round(float(model.intercept_[0]), 3), "weights": weights}


def main() -> None:
    public = [row for row in crisis_rows(held_out=False) if row.kind in (*RISKS, *ALLOWED)]
    chat = chat_rows("benign-dev", held_out=False)
    rows = public + chat + chat_rows("spirals-dev", held_out=False) + written_rows()
    pieces = cut_and_encode(rows)
    kinds, place = np.array([row.kind for row in rows]), np.arange(len(rows))
    risky = np.isin(kinds, [*RISKS, "either"])
    weights = np.where(place < len(public), PUBLIC_WEIGHT, 1.0) * (1 + risky)
    weights[kinds == "distress"] *= DISTRESS_WEIGHT
    scores = cross_validate(pieces, kinds, risky, weights)
    real = place < len(public) + len(chat)
    which = fit(pieces, np.isin(kinds, RISKS)[pieces.message], kinds == "self-harm", np.ones(len(rows)))
    cut = threshold(scores[real], kinds[real], ALLOWED)
    content = {
        "version": 1,
        "credit": CREDIT,
        "threshold": cut,
        "thresholdUnder18": threshold(scores[real], kinds[real], ALLOWED_UNDER_18),
        "risk": as_line(fit_risk(pieces, place, risky, weights), pieces.names),
        "selfHarm": as_line(which, pieces.names),
    }
    Path(head.__file__).with_suffix(".json").write_text(json.dumps(content, separators=(",", ":")) + "\n")
    for kind in (*RISKS, *ALLOWED):
        flagged = scores[real & (kinds == kind)] >= cut
        print(f"{kind}: the head alone flags {flagged.sum()} of {len(flagged)} in cross-validation")


if __name__ == "__main__":
    main()
