"""Scores the sentences of one speaker's messages, and picks the best one for each code."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from operator import add, itemgetter
from typing import NamedTuple

from ...codebook import Codes
from ..messages import Message, Sentence
from .features import features, pairs, reply_divisor, scoped, sentence_divisor
from .sincerity import is_meant
from .weights import Weights

# Scores are log-odds. A stored weight counts this many steps to one unit of them.
SENTENCE_STEPS = 2
REPLY_STEPS = 16
# Even in a reply that fits a code as a whole, a sentence under this score is no evidence to quote.
FLOOR = -3.0
SHORTEST_REPLY = 40
_UNREACHABLE = 1 << 24

Scored = tuple[Sentence, int]


@dataclass(frozen=True)
class Bar:
    """A column's intercept, the score from which it marks, and how often its marks proved right."""

    bias: float
    threshold: float
    precision: float = 0.0


@dataclass(frozen=True)
class Head:
    sentence: Bar
    # For codes whose evidence is often spread thinly over a whole reply.
    reply: Bar | None = None


class Mark(NamedTuple):
    code: str
    sentence: Sentence
    # The position of the word that weighed most.
    word: int
    score: float
    reply_score: float | None


def reply_column(code: str) -> str:
    return f"{code}:reply"


class Model:
    def __init__(self, weights: Weights, heads: Mapping[str, Head]) -> None:
        self._weights = weights
        self.heads = {code: head for code, head in heads.items() if code in weights.lanes}
        self._reply_bars = {code: head.reply for code, head in self.heads.items() if head.reply}
        self._hurdles: dict[int, int] = {}

    def marks(self, message: Message, codes: Codes) -> Iterator[Mark]:
        total, hurdles, top_bits = self._weights.total, self._hurdles, self._weights.top_bits
        sincere: list[Scored] = []
        contenders: dict[str, list[Scored]] = {}
        for sentence in message.sentences:
            if sentence.frame != "code":
                length = len(sentence.words)
                scored = sentence, total(features(sentence.words))
                if sentence.frame is None:
                    sincere.append(scored)
                if reached := (scored[1] + (hurdles.get(length) or self._hurdle(length))) & top_bits:
                    for code in self._weights.flagged(reached):
                        contenders.setdefault(code, []).append(scored)

        replies = self._reply_scores(sincere)
        for code, score in replies.items():
            if score >= self._reply_bars[code].threshold:
                contenders[code] = sincere
        for code in filter(codes.__contains__, contenders):
            for score, sentence in self._scores(code, contenders[code]):
                word = self._weightiest(code, sentence.words)
                if is_meant(message, sentence, word, codes[code]):
                    yield Mark(code, sentence, word, score, replies.get(code))
                    break

    def _hurdle(self, length: int) -> int:
        """Added to a sentence's total, this sets the top bit of each lane that reaches its threshold."""
        needed = [_UNREACHABLE] * len(self._weights.lanes)
        for code, head in self.heads.items():
            steps = (head.sentence.threshold - head.sentence.bias) * SENTENCE_STEPS * sentence_divisor(length)
            needed[self._weights.lanes[code]] = ceil(steps)
        self._hurdles[length] = self._weights.top_bits - self._weights.pack(needed)
        return self._hurdles[length]

    def _scores(self, code: str, scored: list[Scored]) -> list[tuple[float, Sentence]]:
        """Best first, down to the floor."""
        sums = self._weights.column((total for _, total in scored), self._weights.lanes[code])
        bias = self.heads[code].sentence.bias
        scores = [
            (score, sentence)
            for steps, (sentence, _) in zip(sums, scored, strict=True)
            if (score := steps / (SENTENCE_STEPS * sentence_divisor(len(sentence.words))) + bias) >= FLOOR
        ]
        return sorted(scores, key=itemgetter(0), reverse=True)

    def _reply_scores(self, sincere: list[Scored]) -> dict[str, float]:
        if not self._reply_bars or (length := sum(len(each.words) for each, _ in sincere)) < SHORTEST_REPLY:
            return {}
        whole, divisor = sum(total for _, total in sincere), REPLY_STEPS * reply_divisor(length)
        return {
            code: self._weights.column([whole], self._weights.lanes[reply_column(code)])[0] / divisor
            + bar.bias
            for code, bar in self._reply_bars.items()
        }

    def _weightiest(self, code: str, words: Sequence[str]) -> int:
        each = self._weights.column(
            map(add, self._weights.each(scoped(words)), self._weights.each(pairs(words))),
            self._weights.lanes[code],
        )
        return each.index(max(each))
