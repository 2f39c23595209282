"""Chooses which of the person's own words may be said back.

Only a passage that a rule matched on this device can be chosen, so a model has no say in it. And it may hold
only words that we listed, so an insult or a belief that nobody foresaw has no way into a reply.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from .. import safety
from ..models.checkin import Pack
from ..readers.rules import Hit
from ..readers.rules.rulebook import Entry
from ..text import Span
from ..text.folding import PAUSE, fold_words
from ..text.grammar import Choice, Grammar, Node, OneOf, Series, Wrapped
from ..text.patterns import WordPattern
from .packs import FIRM, codes_of

_CLAUSE_EDGES = frozenset({PAUSE, "and", "but", "because", "since", "so", "which", "who", "although", "cos"})
_SUBJECTS = frozenset({"i", "it", "we", "he", "she", "they", "my", "the", "that", "there", "then", "now"})
_FEWEST_WORDS = 3
_LONGEST = 160
# A phrase that is cut short must not end on one of these.
_DANGLING = frozenset(fold_words("a an the my to of at in for with and or than about from i is was"))
# A quotation mark could make the rest of a phrase look like our own words.
_QUOTATION_MARK = re.compile('["“”„«»]')


def safe_phrases(pack: Pack, hits: Sequence[Hit]) -> dict[str, str]:
    """For each code that has one, the clause around its surest match that is fit to repeat."""
    codes = codes_of(pack)
    firm = [hit for hit in hits if hit.entry.rule.confidence >= FIRM]
    barred = {id(hit.sentence) for hit in firm if not codes[hit.entry.code.id].echo}
    phrases: dict[str, str] = {}
    for hit in firm:
        code = hit.entry.code.id
        if code not in phrases and id(hit.sentence) not in barred and (phrase := _phrase(hit)):
            phrases[code] = phrase
    return phrases


def _phrase(hit: Hit) -> str | None:
    text, sentence = hit.message.text, hit.sentence
    whole = text[sentence.start : sentence.end]
    if _unsaid().spans(sentence.words) or safety.assess_note(whole).level or safety.figure_spans(whole):
        return None
    if (sayable := _sayable_part(hit)) is None:
        return None
    start, end = hit.message.exact_span(sentence, sayable)
    phrase = " ".join(text[start:end].split()).strip(" ,;:.!—–-*_")
    fits = len(fold_words(phrase)) >= _FEWEST_WORDS and len(phrase) <= _LONGEST
    return phrase if fits and phrase.isprintable() and not _QUOTATION_MARK.search(phrase) else None


def _sayable_part(hit: Hit) -> Span | None:
    """The clause, whole or up to the match's end. Its start stays, since "if" or "not" may be there."""
    words, known = hit.sentence.words, _vocabulary(hit.entry)
    first, last = _clause(words, hit.words)
    cut = hit.words[1]
    for end in (last,) if words[cut - 1] in _DANGLING else (last, cut):
        if all(word in known or word.isdecimal() for word in words[first:end]):
            return first, end
    return None


def _vocabulary(entry: Entry) -> frozenset[str]:
    """Plain words, and those that the code's own firm rules name."""
    sources = (source for rule in entry.code.rules if rule.confidence >= FIRM for source in rule.patterns)
    return _plain_words().union(
        *(words for source in sources for words in _named(entry.grammar.parse(source)))
    )


def _named(tree: Node | None) -> Iterator[frozenset[str]]:
    match tree:
        case OneOf(words):
            yield words
        case Series(branches) | Choice(branches):
            for branch in branches:
                yield from _named(branch)
        case Wrapped(inner=inner):
            yield from _named(inner)


def _clause(words: Sequence[str], match: Span) -> Span:
    def is_edge(at: int) -> bool:
        # "And" and "so" also stand inside a clause, as in "over and over" or "so hard".
        joins_words = words[at] in ("and", "so") and _SUBJECTS.isdisjoint(words[at + 1 : at + 2])
        return words[at] in _CLAUSE_EDGES and not joins_words

    first = next((at + 1 for at in reversed(range(match[0])) if is_edge(at)), 0)
    return first, next((at for at in range(match[1], len(words)) if is_edge(at)), len(words))


@cache
def _plain_words() -> frozenset[str]:
    lists = tomllib.loads(Path(__file__).with_name("sayable.toml").read_text(encoding="utf-8"))
    return frozenset(fold_words(" ".join(lists.values())))


@cache
def _unsaid() -> WordPattern:
    patterns = tomllib.loads(Path(__file__).with_name("unsaid.toml").read_text(encoding="utf-8"))
    return WordPattern(Grammar({}).parse(" | ".join(patterns.values())), trusted=True)
