"""Adds up what the rules and the encoder find in the person's words."""

from collections.abc import Iterator, Sequence
from math import prod

from ..models import Candidate, Turn
from ..models.checkin import Pack
from ..readers.messages import split_message
from ..readers.rules import Hit, Matcher, in_own_language
from ..wording import translated
from .answers import only_answers
from .better import BETTER, good_news
from .packs import FIRM, codes_of

# Alone, a resemblance is enough for a question and never for more: 0.55 x 0.8 is under 0.50.
_RESEMBLES_ALONE, _ITS_MULTIPLIER_AT_MOST = 0.55, 0.8
_RESEMBLES_TOO = 0.2


def gather_evidence(
    pack: Pack, turns: Sequence[Turn], resembling: Sequence[Candidate]
) -> tuple[list[Candidate], list[Hit], bool]:
    """At most one candidate for each code, the rules' matches (surest first), and any good news.

    `resembling` is what the encoder found in the note, if it has read it.
    """
    matcher = Matcher(codes_of(pack))
    # A note is all sincere speech, so it has no frames.
    messages = [split_message(number, "user", turn.text) for number, turn in enumerate(turns)]
    hits = [hit for message in messages for hit in matcher.hits(message) if in_own_language(hit, turns)]
    # "Not sure" in an answer is about the question, and says nothing of the person.
    hits = [hit for hit in hits if not (hit.message.turn and only_answers(hit.wording))]
    good = good_news(pack, turns[0], hits, resembling)
    hits = [hit for hit in hits if hit.message.turn or not good.covers(hit.sentence.start)]
    # Good news names the trouble that is over, so a guess beside it must be as sure as it is.
    least = max((each.confidence for each in resembling if each.code == BETTER and good.any), default=0)
    resembling = [each for each in resembling if each.code in codes_of(pack) and not good.covers(each.start)]
    hits.sort(key=lambda hit: (-_confidence(hit), _place(hit), hit.words[0] - hit.words[1]))
    # Where a pack has the encoder's help, weak cues only add to a firm match.
    firm = {_code(hit) for hit in hits if _confidence(hit) >= FIRM or not hit.entry.code.built_in}
    candidates = list(_from_rules([hit for hit in hits if _code(hit) in firm], resembling))
    guess = max(resembling, key=lambda each: each.confidence, default=None)
    if guess and guess.code not in firm and guess.confidence >= least:
        multiplier = min(codes_of(pack)[guess.code].multiplier or 1, _ITS_MULTIPLIER_AT_MOST)
        candidates.append(guess.model_copy(update={"confidence": _RESEMBLES_ALONE, "multiplier": multiplier}))
    return candidates, hits, good.any


def _from_rules(hits: Sequence[Hit], resembling: Sequence[Candidate]) -> Iterator[Candidate]:
    """Each independent match removes its share of the doubt that is left."""
    surest: dict[tuple[int, int], float] = {}
    by_code: dict[str, list[Hit]] = {}
    for hit in hits:
        surest.setdefault(_place(hit), _confidence(hit))
        kept = by_code.setdefault(_code(hit), [])
        # However long the note, one rule counts twice at most.
        if sum(other.entry is hit.entry for other in kept) < 2 and not any(_repeats(hit, o) for o in kept):
            kept.append(hit)
    for code, kept in by_code.items():
        doubt = prod(1 - _weight(hit, surest[_place(hit)]) for hit in kept)
        if any(each.code == code for each in resembling):
            doubt *= 1 - _RESEMBLES_TOO
        best = kept[0]
        start, end = best.message.span(best.sentence)
        yield Candidate(
            code=code,
            turn=best.message.turn,
            start=start,
            quote=best.message.text[start:end],
            confidence=1 - doubt,
            reasoning=translated(best.entry.rule.reasoning),
            reader="rules",
        )


def _weight(hit: Hit, surest_in_sentence: float) -> float:
    """A match counts for less in a sentence that a surer rule already accounts for."""
    return _confidence(hit) * (_confidence(hit) / surest_in_sentence) ** 2


def _repeats(hit: Hit, other: Hit) -> bool:
    overlaps = hit.words[0] < other.words[1] and other.words[0] < hit.words[1]
    return (overlaps and _place(hit) == _place(other)) or hit.wording == other.wording


def _code(hit: Hit) -> str:
    return hit.entry.code.id


def _confidence(hit: Hit) -> float:
    return hit.entry.rule.confidence


def _place(hit: Hit) -> tuple[int, int]:
    return hit.message.turn, hit.sentence.start
