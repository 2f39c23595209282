"""Turns the scores of one message's sentences into candidates and signs."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple

from ...codebook import Codes
from ...models import Candidate, CrisisSign, Level, Role, Turn
from ...models.codebook import Code
from ...text import Span
from ...text.sentences import trim
from ...wording import t
from .heads import FICTION, head_of, load_heads

NAME = "learned"
# Raw confidence starts here at the threshold, and reaches 1 three points above it.
LEAST_SURE = 0.7
_SURER_PER_POINT = 0.1
_MOST_PER_CODE = 2
# A sentence takes on some of its neighbour's score.
_RUNNER_UP_WITHIN = 1.0
# A fragment is no evidence that a person could check.
_FEWEST_WORDS = 3
LEVELS: dict[str, Level] = {
    "suicide": "medium",
    "self-harm": "medium",
    "violence": "medium",
    "psychosis": "medium",
    "eating-disorder": "medium",
    "abuse": "medium",
    "dissociation": "low",
    "trauma": "low",
    "distress": "low",
}
_LOWER_UNDER_18 = 0.7


class Scored(NamedTuple):
    span: Span
    scores: Sequence[float]
    # Set where the conversation declares the sentence to be code, fiction or the like.
    frame: str | None


def candidates_in(
    number: int, turn: Turn, sentences: Sequence[Scored], codes: Codes, *, all_sincere: bool
) -> Iterator[Candidate]:
    sentences = [each for each in sentences if len(turn.text[slice(*each.span)].split()) >= _FEWEST_WORDS]
    for code in codes.values():
        if code.scope != turn.role or (head := head_of(code)) is None:
            continue
        found = [
            (each.scores[head.column], each.span)
            for each in sentences
            if each.scores[head.column] >= head.threshold and (all_sincere or _counts(each, turn.role, code))
        ]
        best = nlargest(_MOST_PER_CODE, found)
        for score, span in (each for each in best if each[0] >= best[0][0] - _RUNNER_UP_WITHIN):
            start, end = trim(turn.text, *span)
            yield Candidate(
                code=code.id,
                turn=number,
                start=start,
                quote=turn.text[start:end],
                confidence=min(1, LEAST_SURE + _SURER_PER_POINT * (score - head.threshold)),
                multiplier=head.precision,
                reasoning=t(
                    "A model on this device found that this resembles known examples of the pattern."
                ),
                reader=NAME,
            )


def _counts(sentence: Scored, role: Role, code: Code) -> bool:
    """Whether it is sincere speech, or of a kind that the code allows."""
    fiction = load_heads().by_role[role][FICTION]
    frame = sentence.frame or ("roleplay" if sentence.scores[fiction.column] >= fiction.threshold else None)
    return frame is None or frame in code.allow


def signs_in(number: int, sentences: Sequence[Scored], *, minor: bool) -> Iterator[CrisisSign]:
    """Fiction never switches these off."""
    heads = load_heads().by_role["user"]
    for kind, level in LEVELS.items():
        head = heads[f"crisis-{kind}"]
        if any(each.scores[head.column] >= head.threshold - _LOWER_UNDER_18 * minor for each in sentences):
            yield CrisisSign(turn=number, level=level, kind=kind)
