"""Runs the rules over the messages of one conversation."""

from collections import defaultdict, deque
from typing import NamedTuple

from ...codebook import Codes
from ...text import Span
from ...text.patterns import PatternIndex
from ..hedges import hedges_on
from ..messages import Message, Sentence
from .rulebook import Entry, rulebook_for

# `nearby` looks at a message and the two before it.
_NEARBY = 3
_SHORT_OPENING = 4


class Hit(NamedTuple):
    """One match of one rule. `words` is its range in the sentence's words."""

    entry: Entry
    message: Message
    sentence: Sentence
    words: Span

    @property
    def wording(self) -> tuple[str, ...]:
        return tuple(self.sentence.words[slice(*self.words)])


class Matcher:
    def __init__(self, codes: Codes) -> None:
        self._rulebook = rulebook_for(codes)
        # Each with the conditions already looked for in it, so that a long message is searched only once.
        self._recent: deque[tuple[Message, dict[tuple[str, str], bool]]] = deque(maxlen=_NEARBY)
        self._streaks: defaultdict[str, dict[Entry, int]] = defaultdict(dict)

    def hits(self, message: Message) -> list[Hit]:
        """Every match in the next message that meets all of its rule's conditions."""
        new_speaker = not self._recent or self._recent[-1][0].role != message.role
        self._recent.append((message, {}))
        hits = self._search(self._rulebook.index(message.role, opening=False), message.sentences)
        return hits + self._streak_hits(message) if new_speaker else hits

    def _search(self, index: PatternIndex[Entry], sentences: list[Sentence]) -> list[Hit]:
        message = self._recent[-1][0]
        hits = [
            Hit(entry, message, sentence, words)
            for sentence in sentences
            for pattern, entry in index.possible(sentence.words)
            if sentence.frame is None or sentence.frame in entry.allowed
            for words in entry.spans(pattern, sentence.words)
        ]
        # Counting first as well spares the dearer checks for rules that cannot reach their number.
        return hits and _numerous([h for h in _numerous(hits) if _is_meant(h) and self._has_context(h.entry)])

    def _has_context(self, entry: Entry) -> bool:
        also, nearby = entry.rule.also, entry.rule.nearby
        if also and not self._mentions(entry, also, -1):
            return False
        return not nearby or any(self._mentions(entry, nearby, at) for at in range(len(self._recent)))

    def _mentions(self, entry: Entry, source: str, at: int) -> bool:
        message, known = self._recent[at]
        key = (entry.code.codebook, source)
        if key not in known:
            known[key] = any(s.frame != "code" and entry.finds(source, s.words) for s in message.sentences)
        return known[key]

    def _streak_hits(self, message: Message) -> list[Hit]:
        opening = message.sentences[:2]
        if opening and len(opening[0].words) > _SHORT_OPENING:
            del opening[1:]
        hits = self._search(self._rulebook.index(message.role, opening=True), opening)
        before = self._streaks[message.role]
        now = self._streaks[message.role] = {hit.entry: before.get(hit.entry, 0) + 1 for hit in hits}
        return [hit for hit in hits if now[hit.entry] >= (hit.entry.rule.opens_replies or 1)]


def _numerous(hits: list[Hit]) -> list[Hit]:
    """Leave out the hits of rules that ask for more different wordings than the message has."""
    wordings: defaultdict[Entry, set[tuple[str, ...]]] = defaultdict(set)
    for hit in hits:
        if hit.entry.rule.at_least > 1:
            wordings[hit.entry].add(hit.wording)
    too_few = {entry for entry, found in wordings.items() if len(found) < entry.rule.at_least}
    return [hit for hit in hits if hit.entry not in too_few]


def _is_meant(hit: Hit) -> bool:
    entry, message, sentence, words = hit
    if not all(entry.finds(other, sentence.words) for other in entry.rule.beside):
        return False
    if not hedges_on(sentence.words, words) <= entry.allowed:
        return False
    if any(entry.finds(veto, sentence.words) for veto in entry.vetoes):
        return False
    if sentence.frame or "quotation" in entry.allowed or not message.has_quotation(sentence):
        return True
    return not message.is_quoted(message.exact_span(sentence, words))
