"""Finds where a note says that things are going better, so that those words are not taken for trouble."""

from collections.abc import Sequence
from typing import NamedTuple

from ..models import Candidate, Turn
from ..models.checkin import Pack, PackCode
from ..models.codebook import Rule
from ..readers.messages import split_message
from ..readers.rules import Hit, Matcher
from ..text import Span
from .packs import FIRM, codes_of

# The name of a pack's word list, and of the encoder's head.
BETTER = "better"
# The encoder's confidence from which it overrules a rule.
_SURE = 0.85


def better_codes(pack: Pack) -> dict[str, PackCode]:
    """It is read like a code, and is never a hypothesis. Empty for a pack that has nothing to say to it."""
    if not pack.text.better or BETTER in codes_of(pack):
        return {}
    like = next(iter(codes_of(pack).values()))
    rule = Rule(confidence=1, reasoning=pack.text.better, patterns=[f"{{{BETTER}}}"])
    rules = [rule] * (BETTER in like.words)
    return {BETTER: like.model_copy(update={"id": BETTER, "rules": rules, "unless": None, "allow": []})}


class GoodNews(NamedTuple):
    """The sentences of a note that tell of it and of nothing else, and whether any sentence tells of it."""

    only: list[Span]
    any: bool

    def covers(self, start: int | None) -> bool:
        return any(first <= (start or 0) < last for first, last in self.only)


def good_news(pack: Pack, note: Turn, hits: Sequence[Hit], resembling: Sequence[Candidate]) -> GoodNews:
    """`hits` are the matches of the pack's codes."""
    if not (codes := better_codes(pack)):
        return GoodNews([], any=False)
    message = split_message(0, "user", note.text)
    stated = Matcher(codes).hits(message)
    only, found = [], False
    for sentence in message.sentences:
        own = [hit.words for hit in stated if hit.sentence is sentence]
        guesses = [each for each in resembling if sentence.start <= (each.start or 0) < sentence.end]
        likeliest = max(guesses, key=lambda each: (each.confidence, each.code != BETTER), default=None)
        troubled = any(
            hit.message.turn == 0
            and hit.sentence.start == sentence.start
            and hit.entry.rule.confidence >= FIRM
            and not any(start < hit.words[1] and hit.words[0] < end for start, end in own)
            for hit in hits
        )
        found |= bool(own) and not troubled
        agreed = own and (not guesses or any(each.code == BETTER for each in guesses))
        # A rule sees the trouble in "I've stopped straining", and not that it is over.
        sure = guesses and all(each.code == BETTER and each.confidence >= _SURE for each in guesses)
        if sure or (not troubled and (agreed or (likeliest and likeliest.code == BETTER))):
            only.append((sentence.start, sentence.end))
    return GoodNews(only, found or bool(only))
