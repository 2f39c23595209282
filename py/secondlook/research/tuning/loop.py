"""Score, show the errors, take a revision, and keep it only if agreement rises on other rows."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple, Protocol

from ...models.research import GoldRow
from ..gold import Found
from ..scoring import measures, outcomes, total
from .revising import Error, revised

_CODES_PER_ROUND = 3
_ERRORS_PER_CODE = 4


class Model(Protocol):
    """Both return nothing for an unusable prompt or answer, and raise ReadFailed if no more can be asked."""

    def read(self, prompt: str, rows: Sequence[GoldRow]) -> Found | None: ...

    def rewrite(
        self, prompt: str, errors: Mapping[str, Sequence[Error]], rejected: Mapping[str, Sequence[str]]
    ) -> dict[str, str]: ...


class Round(NamedTuple):
    codes: list[str]
    # On the deciding rows. None if the revision could not be used.
    kappa: float | None
    kept: bool


def agreement(rows: Sequence[GoldRow], found: Found) -> float:
    """Cohen's kappa over all labelled pairs of message and code."""
    return measures(total(outcome.counts for outcome in outcomes(rows, found)))["kappa"] or 0


class Loop:
    """`prompt` is always the best so far, however the loop ends."""

    def __init__(
        self,
        model: Model,
        shown: Sequence[GoldRow],
        deciding: Sequence[GoldRow],
        prompt: str,
        kappa: float,
        seed: int,
    ) -> None:
        self._model, self._shown, self._deciding = model, shown, deciding
        self.prompt, self.kappa = prompt, kappa
        self.rounds: list[Round] = []
        self._random = Random(seed)
        self._errors: dict[str, list[Error]] | None = None
        self._rejected: dict[str, list[str]] = defaultdict(list)

    def run(self, rounds: int, patience: int, after_round: Callable[[Round], object]) -> str:
        """Return why it stopped."""
        while len(self.rounds) < rounds:
            errors = self._chosen_errors() if self.kappa < 1 else {}
            if not errors:
                return "no-errors"
            self.rounds.append(self._try(errors))
            after_round(self.rounds[-1])
            if len(self.rounds) >= patience and not any(each.kept for each in self.rounds[-patience:]):
                return "plateau"
        return "rounds"

    def _chosen_errors(self) -> dict[str, list[Error]]:
        """Codes with many errors come first, and give way to others once their rewrites fail."""
        if self._errors is None:
            self._errors = defaultdict(list)
            found = self._model.read(self.prompt, self._shown) or [[] for _ in self._shown]
            for code, error in _errors(self._shown, found):
                self._errors[code].append(error)
        every = self._errors
        codes = sorted(every, key=lambda code: (-len(every[code]) / (1 + len(self._rejected[code])), code))
        return {
            code: self._random.sample(every[code], min(len(every[code]), _ERRORS_PER_CODE))
            for code in codes[:_CODES_PER_ROUND]
        }

    def _try(self, errors: dict[str, list[Error]]) -> Round:
        rewrites = self._model.rewrite(self.prompt, errors, self._rejected)
        prompt = revised(self.prompt, rewrites)
        # Reading with the same prompt again could only gain by chance.
        found = self._model.read(prompt, self._deciding) if prompt != self.prompt else None
        kappa = None if found is None else agreement(self._deciding, found)
        if kappa is not None and kappa > self.kappa:
            self.prompt, self.kappa, self._errors = prompt, kappa, None
            return Round(list(rewrites), kappa, True)
        for code, text in rewrites.items():
            self._rejected[code].append(text)
        return Round(list(errors), kappa, False)


def _errors(rows: Sequence[GoldRow], found: Found) -> Iterator[tuple[str, Error]]:
    for code, at, _, counts in outcomes(rows, found):
        if counts.fn or counts.fp:
            passages = (each for each in (*rows[at].passages, *found[at]) if each.code == code)
            yield code, Error(rows[at], bool(counts.fn), next(passages, None))
