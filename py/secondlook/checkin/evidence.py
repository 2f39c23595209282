"""Runs a pack's rules over the person's words, and adds up what they find."""

from collections.abc import Iterator, Sequence
from math import prod

from ..models import Candidate, Turn
from ..models.checkin import Pack
from ..readers.messages import split_message
from ..readers.rules import Hit, Matcher
from .packs import codes_of

# A rule under this is a weak cue, such as a mention of the topic.
FIRM = 0.5
# The word list that marks a note as saying that all is well.
_SETTLED = "settled"


def find_hits(pack: Pack, turns: Sequence[Turn]) -> list[Hit]:
    """Every match that counts, the surest first. A note is all sincere speech, so it has no frames."""
    matcher = Matcher(codes_of(pack))
    messages = [split_message(number, "user", turn.text) for number, turn in enumerate(turns)]
    hits = [hit for message in messages for hit in matcher.hits(message)]
    firm = {_code(hit) for hit in hits if _confidence(hit) >= FIRM}
    # Weak cues support a firm one of their own code, and stand alone only where nothing else explains them.
    if firm or (hits and _is_settled(hits[0])):
        hits = [hit for hit in hits if _code(hit) in firm]
    return sorted(hits, key=lambda hit: (-_confidence(hit), _place(hit), hit.words[0] - hit.words[1]))


def candidates_from(hits: Sequence[Hit]) -> Iterator[Candidate]:
    """One for each code. Each independent match removes its share of the doubt that is left."""
    surest: dict[tuple[int, int], float] = {}
    by_code: dict[str, list[Hit]] = {}
    for hit in hits:
        surest.setdefault(_place(hit), _confidence(hit))
        kept = by_code.setdefault(_code(hit), [])
        if not any(_repeats(hit, other) for other in kept):
            kept.append(hit)
    for code, kept in by_code.items():
        best = kept[0]
        # However many there are, matches of one rule count twice at most.
        counted = [hit for at, hit in enumerate(kept) if at < 2 or kept[at - 2].entry is not hit.entry]
        doubt = prod(1 - _weight(hit, surest[_place(hit)]) for hit in counted)
        start, end = best.message.span(best.sentence, best.words)
        yield Candidate(
            code=code,
            turn=best.message.turn,
            start=start,
            quote=best.message.text[start:end],
            confidence=1 - doubt,
            reasoning=best.entry.rule.reasoning,
            reader="rules",
        )


def _weight(hit: Hit, surest_in_sentence: float) -> float:
    """A match counts for less in a sentence that a surer rule already accounts for."""
    return _confidence(hit) * (_confidence(hit) / surest_in_sentence) ** 2


def _repeats(hit: Hit, other: Hit) -> bool:
    overlaps = _place(hit) == _place(other) and hit.words[0] < other.words[1] and other.words[0] < hit.words[1]
    return overlaps or hit.wording == other.wording


def _is_settled(hit: Hit) -> bool:
    entry, sentences = hit.entry, hit.message.sentences
    return _SETTLED in entry.code.words and any(entry.finds(f"{{{_SETTLED}}}", s.words) for s in sentences)


def _code(hit: Hit) -> str:
    return hit.entry.code.id


def _confidence(hit: Hit) -> float:
    return hit.entry.rule.confidence


def _place(hit: Hit) -> tuple[int, int]:
    return hit.message.turn, hit.sentence.start
