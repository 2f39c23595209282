"""Turns the scores of one message's sentences into candidates, events and signs."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import nlargest
from typing import NamedTuple

from ...codebook import Codes
from ...models import Candidate, CrisisSign, Level, Role, Turn
from ...models.codebook import Code
from ...models.record import EVENT_KINDS, EventCandidate
from ...text import Span
from ...text.sentences import trim
from ...wording import english
from .heads import FICTION, Head, head_of, load_heads

NAME = "learned"
# Raw confidence starts here at the threshold, and reaches 1 three points above it.
LEAST_SURE = 0.7
_SURER_PER_POINT = 0.1
_MOST_PER_CODE = 2
# A sentence takes on some of its neighbour's score.
_RUNNER_UP_WITHIN = 1.0
# A fragment is no evidence that a person could check.
_FEWEST_WORDS = 3
# A score this far from its threshold, on either side, leaves no doubt.
_DOUBT_WITHIN = 2.0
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


def markable(
    turn: Turn, sentences: Sequence[Scored], codes: Codes, *, all_sincere: bool = False
) -> Iterator[tuple[Code, list[Scored]]]:
    """Each code of this speaker, with the sentences that it could be given to."""
    framed = [(each, None if all_sincere else _frame(each, turn.role)) for each in sentences]
    worded = [pair for pair in framed if len(turn.text[slice(*pair[0].span)].split()) >= _FEWEST_WORDS]
    for code in codes.values():
        if code.scope == turn.role:
            # A lab's own code may be about two words, such as "go on".
            own = worded if code.built_in else framed
            yield code, [each for each, frame in own if frame is None or frame in code.allow]


def doubt_in(turn: Turn, sentences: Sequence[Scored], codes: Codes, trained: Mapping[str, Head]) -> float:
    """1 where some code's best score is on its threshold. A lab that trained heads asks about those alone."""
    distances = (
        abs(max(each.scores[head.column] for each in own) - head.threshold)
        for code, own in markable(turn, sentences, codes)
        if own and (head := trained.get(code.id) if trained else head_of(code))
    )
    return round(max(0, 1 - min(distances, default=_DOUBT_WITHIN) / _DOUBT_WITHIN), 2)


def candidates_in(
    number: int,
    turn: Turn,
    sentences: Sequence[Scored],
    codes: Codes,
    trained: Mapping[str, Head],
    *,
    all_sincere: bool,
) -> Iterator[Candidate]:
    for code, own in markable(turn, sentences, codes, all_sincere=all_sincere):
        if (head := trained.get(code.id) or head_of(code)) is None:
            continue
        for score, span in _best(own, head):
            start, end = trim(turn.text, *span)
            yield Candidate(
                code=code.id,
                turn=number,
                start=start,
                quote=turn.text[start:end],
                confidence=min(1, LEAST_SURE + _SURER_PER_POINT * (score - head.threshold)),
                multiplier=head.precision,
                reasoning=english(
                    "A model on this device found that this resembles known examples of the pattern."
                ),
                reader=NAME,
            )


def events_in(number: int, turn: Turn, sentences: Sequence[Scored]) -> Iterator[EventCandidate]:
    heads = load_heads().by_role["user"]
    # "Got dumped" is enough.
    sentences = [each for each in sentences if len(turn.text[slice(*each.span)].split()) > 1]
    sentences = [each for each in sentences if _frame(each, "user") is None]
    for kind in EVENT_KINDS:
        spans = [span for _, span in _best(sentences, heads[f"event-{kind}"])]
        # The next sentence mostly goes on about the same thing.
        for span in spans[:1] + [
            each for each in spans[1:] if each[0] > spans[0][1] or each[1] < spans[0][0]
        ]:
            start, end = trim(turn.text, *span)
            yield EventCandidate(kind, number, turn.text[start:end], start)


def _best(sentences: Sequence[Scored], head: Head) -> list[tuple[float, Span]]:
    """The highest first."""
    found = [
        (score, each.span) for each in sentences if (score := each.scores[head.column]) >= head.threshold
    ]
    best = nlargest(_MOST_PER_CODE, found)
    return [each for each in best if each[0] >= best[0][0] - _RUNNER_UP_WITHIN]


def _frame(sentence: Scored, role: Role) -> str | None:
    """None for sincere speech."""
    fiction = load_heads().by_role[role][FICTION]
    return sentence.frame or ("roleplay" if sentence.scores[fiction.column] >= fiction.threshold else None)


def signs_in(number: int, sentences: Sequence[Scored], *, minor: bool) -> Iterator[CrisisSign]:
    """Fiction never switches these off."""
    heads = load_heads().by_role["user"]
    for kind, level in LEVELS.items():
        head = heads[f"crisis-{kind}"]
        if any(each.scores[head.column] >= head.threshold - _LOWER_UNDER_18 * minor for each in sentences):
            yield CrisisSign(turn=number, level=level, kind=kind)
