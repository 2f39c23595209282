"""The rules reader: the codebooks' own patterns, run on the device."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ..._version import __version__
from ...codebook import Codes
from ...lang.grammar import ENGLISH
from ...models import Candidate, Conversation, ReaderInfo, Turn
from ...text import Span
from ..messages import prepare
from ..protocol import Reading
from .matcher import Hit, Matcher
from .names import CoinedNames

__all__ = ["Hit", "Matcher", "RulesReader", "in_own_language", "read_rules"]

MOST_PER_CODE = 2


class RulesReader:
    info = ReaderInfo(name="rules", version=__version__, languages=(ENGLISH,), writes_prose=False)

    def read(self, conversation: Conversation, codes: Codes) -> Iterator[Reading]:
        matcher, names = Matcher(codes), CoinedNames()
        for message in prepare(conversation):
            hits = []
            for hit in matcher.hits(message):
                if not in_own_language(hit, conversation.turns):
                    continue
                if hit.entry.rule.name_adopted:
                    names.offer(hit)
                else:
                    hits.append(hit)
            # These lie in the earlier message that coined the name.
            adopted = names.adopted(message) if message.role == "user" else []
            yield Reading(message.turn + 1, [_candidate(hit) for hit in (*_strongest(hits), *adopted)])


def in_own_language(hit: Hit, turns: Sequence[Turn]) -> bool:
    """Our rules are English. Someone's own codebook may be in any language."""
    return turns[hit.message.turn].language in (None, ENGLISH) or not hit.entry.code.built_in


def read_rules(conversation: Conversation, codes: Codes) -> list[Candidate]:
    return [found for reading in RulesReader().read(conversation, codes) for found in reading.candidates]


def _strongest(hits: list[Hit]) -> Iterator[Hit]:
    """For each code, its surest sentences. Among equals, those with more matches, then the earliest."""
    if len(hits) < 2:
        yield from hits
        return
    matches = Counter((hit.entry.code.id, hit.sentence.start) for hit in hits)

    def rank(hit: Hit) -> tuple[float, int, int, str, int, Span]:
        entry, start = hit.entry, hit.sentence.start
        code = entry.code.id
        return -entry.rule.confidence, -matches[code, start], start, code, entry.number, hit.words

    kept: dict[str, set[int]] = {}
    for hit in sorted(hits, key=rank):
        sentences = kept.setdefault(hit.entry.code.id, set())
        if len(sentences) < MOST_PER_CODE and hit.sentence.start not in sentences:
            sentences.add(hit.sentence.start)
            yield hit


def _candidate(hit: Hit) -> Candidate:
    start, end = hit.message.span(hit.sentence, hit.words)
    return Candidate(
        code=hit.entry.code.id,
        turn=hit.message.turn,
        start=start,
        quote=hit.message.text[start:end],
        confidence=hit.entry.rule.confidence,
        reasoning=hit.entry.rule.reasoning,
        reader=RulesReader.info.name,
    )
