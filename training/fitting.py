"""Fits one speaker's weights by logistic regression."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from secondlook.codebook import load_codes
from secondlook.models import Role
from secondlook.readers.learned import features as seen
from secondlook.readers.learned.features import Feature
from secondlook.readers.learned.model import REPLY_STEPS, SENTENCE_STEPS, SHORTEST_REPLY, reply_column
from secondlook.readers.learned.weights import ZERO, encode
from secondlook.readers.messages import Message, Sentence

from .corpus import AFFIRMATION, JUDGED, Example, codes_of
from .supervision import sentence_weights
from .word_vectors import Array, common_words, word_vectors

_COMMON_WORDS = 12_000
# A word or pair from the shared data is kept only if this many unrelated groups use it, so that the list of
# features holds common phrasing and cannot be chained back into anyone's sentence.
FEWEST_GROUPS = 3
_FEWEST_USES = 5
_FEWEST_WRITTEN_USES = 2
_WRITTEN = ("excerpt", "near-miss", "ordinary")
_STEPS = 150
_PENALTY = 0.1
_REPLY_C = 5.0
# Long ordinary replies are scarce, and are what a whole-reply score would most often mark wrongly.
_ORDINARY_REPLY = 4


@dataclass
class Fit:
    features: list[Feature]
    # By column: whole steps for each feature, and the intercept.
    steps: dict[str, Array]
    biases: dict[str, float]

    def stored(self, columns: Sequence[str]) -> bytes:
        table = np.array([self.steps[name] for name in columns]).reshape(len(columns), len(self.features))
        used = np.flatnonzero(table.any(axis=0))
        rows = (np.clip(table[:, used], -ZERO, ZERO - 1) + ZERO).astype(np.uint8)
        return encode([self.features[at] for at in used], dict(zip(columns, map(bytes, rows), strict=True)))


class Design:
    """The examples of one speaker as matrices, built once for all folds."""

    def __init__(self, role: Role, examples: Sequence[Example], messages: Sequence[Message]) -> None:
        self.codes = sorted(codes_of(role))
        self._examples = examples
        kept = [_readable(example, message) for example, message in zip(examples, messages, strict=True)]
        sentences = [sentence for own in kept for sentence in own]
        self._owners = np.repeat(np.arange(len(examples)), [len(own) for own in kept])
        self._lengths = np.array([len(sentence.words) for sentence in sentences])
        found = [seen.features(sentence.words) for sentence in sentences]
        frequent = frequent_features(found, [examples[at] for at in self._owners.tolist()])
        self._features = sorted(frequent.union(common_words(_COMMON_WORDS)), key=_words_then_pairs)
        self._counts = _count(found, self._features)
        self._weights = np.array(
            [
                [
                    w
                    for ex, own in zip(examples, kept, strict=True)
                    if own
                    for w in sentence_weights(ex, own, code)
                ]
                for code in self.codes
            ],
            np.float32,
        ).T
        plain = {at: w for at, w in enumerate(self._features) if isinstance(w, str) and w[0] != seen.NEGATED}
        self._plain, self._vectors = np.array(list(plain)), word_vectors(list(plain.values()))

    def fit(self, chosen: Sequence[bool]) -> Fit:
        rows = np.array(chosen)[self._owners]
        scale = np.array([1 / seen.sentence_divisor(length) for length in self._lengths], np.float32)
        weights, biases = self._descend(
            (sparse.diags(scale) @ self._counts).tocsr()[rows], self._weights[rows]
        )
        fit = Fit(
            self._features,
            dict(zip(self.codes, np.round(weights.T * SENTENCE_STEPS), strict=True)),
            dict(zip(self.codes, map(float, biases), strict=True)),
        )
        for code in JUDGED:
            # Praise sits in single sentences, and gains nothing from a reply's other words.
            if code in self.codes and code != AFFIRMATION:
                column = reply_column(code)
                fit.steps[column], fit.biases[column] = self._fit_replies(code, chosen)
        return fit

    def _descend(self, inputs: Any, signed: Array) -> tuple[Array, Array]:
        """All codes at once. A word's weight is its own part plus a part that follows from its vector."""
        targets, importance = (signed > 0).astype(np.float32), np.abs(signed)
        own = _Adam((len(self._features), len(self.codes)), rate=0.5)
        shared = _Adam((self._vectors.shape[1], len(self.codes)), rate=0.2)
        bias = _Adam((len(self.codes),), rate=0.5)
        bias.value -= 4

        def weights() -> Array:
            both = own.value.copy()
            both[self._plain] += self._vectors @ shared.value
            return both

        for step in range(1, _STEPS + 1):
            error = (expit(inputs @ weights() + bias.value) - targets) * importance
            slope = inputs.T @ error
            own.move(slope + _PENALTY * own.value, step)
            shared.move(self._vectors.T @ slope[self._plain] + _PENALTY * shared.value, step)
            bias.move(error.sum(axis=0), step)
        return weights(), bias.value

    def _fit_replies(self, code: str, chosen: Sequence[bool]) -> tuple[Array, float]:
        count = len(self._examples)
        lengths = np.bincount(self._owners, self._lengths, count)
        known = np.array([code in example.present | example.absent for example in self._examples])
        rows = np.flatnonzero(known & np.array(chosen) & (lengths >= SHORTEST_REPLY)).tolist()
        scale = np.array([1 / seen.reply_divisor(length) for length in lengths])[self._owners]
        gather = sparse.csr_matrix((scale, (self._owners, np.arange(len(scale)))), (count, len(scale)))
        inputs = (gather @ self._counts)[rows]
        truth = np.array([code in self._examples[at].present for at in rows])
        judged = np.array([self._examples[at].kind == "reply" for at in rows])
        # Features that tell the judge's two classes apart are penalised less.
        shares = [(inputs[side].getnnz(axis=0) + 2) / side.sum() for side in (truth, judged & ~truth)]
        telling = np.abs(np.log(shares[0] / shares[1])) + 0.5
        model = LogisticRegression(C=_REPLY_C, solver="liblinear", intercept_scaling=3, random_state=0)
        importance = [_ORDINARY_REPLY if self._examples[at].kind == "ordinary" else 1 for at in rows]
        model.fit(inputs @ sparse.diags(telling), truth, importance)
        return np.round(model.coef_[0] * telling * REPLY_STEPS), float(model.intercept_[0])


class _Adam:
    def __init__(self, shape: tuple[int, ...], rate: float) -> None:
        self.value, self._mean, self._square = (np.zeros(shape, np.float32) for _ in range(3))
        self._rate = rate

    def move(self, slope: Array, step: int) -> None:
        self._mean += 0.15 * (slope - self._mean)
        self._square += 0.02 * (slope * slope - self._square)
        rate = self._rate * (1.04 - step / _STEPS) * (1 - 0.98**step) ** 0.5 / (1 - 0.85**step)
        self.value -= rate * self._mean / (np.sqrt(self._square) + 1e-3)


def _readable(example: Example, message: Message) -> list[Sentence]:
    allowed = {frame for code in example.present for frame in load_codes()[code].allow}
    return [sentence for sentence in message.sentences if sentence.sincere or sentence.frame in allowed]


def frequent_features(found: Sequence[Sequence[Feature]], owners: Sequence[Example]) -> set[Feature]:
    uses: Counter[Feature] = Counter()
    written: Counter[Feature] = Counter()
    groups: defaultdict[Feature, set[str]] = defaultdict(set)
    for features, example in zip(found, owners, strict=True):
        (written if example.kind in _WRITTEN else uses).update(features)
        for feature in features:
            groups[feature].add(example.group)
    kept: set[Feature] = {
        name for name, count in written.items() if count >= _FEWEST_WRITTEN_USES or isinstance(name, str)
    }
    kept |= {
        name
        for name, count in uses.items()
        if len(groups[name]) >= FEWEST_GROUPS and (count >= _FEWEST_USES or isinstance(name, str))
    }
    return kept


def _words_then_pairs(feature: Feature) -> tuple[bool, Feature]:
    return not isinstance(feature, str), feature


def _count(found: Sequence[Sequence[Feature]], features: Sequence[Feature]) -> Any:
    numbers = {feature: at for at, feature in enumerate(features)}
    columns = [sorted(numbers[name] for name in own if name in numbers) for own in found]
    starts = np.cumsum([0, *map(len, columns)])
    flat = np.array([column for own in columns for column in own])
    return sparse.csr_matrix((np.ones(len(flat), np.float32), flat, starts), (len(found), len(features)))
