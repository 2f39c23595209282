"""The rules reader: the codebooks' own patterns, run on the device."""

from collections import Counter
from collections.abc import Iterator

from ...codebook import Codes
from ...models import Candidate, Conversation
from ...text import Span
from ..messages import Message, prepare
from .matcher import Hit, Matcher
from .names import CoinedNames

__all__ = ["Hit", "Matcher", "RulesReader", "read_rules"]

MOST_PER_CODE = 2


class RulesReader:
    """Reads one conversation, a message at a time and in order."""

    def __init__(self, codes: Codes) -> None:
        self._matcher = Matcher(codes)
        self._names = CoinedNames()

    def read(self, message: Message) -> list[Candidate]:
        """Candidates in this message, and in any earlier one that coined a name which this one uses."""
        hits = []
        for hit in self._matcher.hits(message):
            if hit.entry.rule.name_adopted:
                self._names.offer(hit)
            else:
                hits.append(hit)
        adopted = self._names.adopted(message) if message.role == "user" else []
        return [_candidate(hit) for hit in (*_strongest(hits), *adopted)]


def read_rules(conversation: Conversation, codes: Codes) -> list[Candidate]:
    reader = RulesReader(codes)
    return [candidate for message in prepare(conversation) for candidate in reader.read(message)]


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
        reader="rules",
    )
