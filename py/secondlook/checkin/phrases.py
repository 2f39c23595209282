"""Chooses which of the person's own words may be said back.

Only a sentence that a rule matched on this device can be chosen, so a model has no say in it. It may hold
only words that we listed, so an insult or a belief that nobody foresaw has no way into a reply. And no
statement is ever shortened, since any word that was cut could be the one that changes its meaning.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from .. import safety
from ..models.checkin import Pack
from ..readers.rules import Hit
from ..readers.rules.rulebook import Entry
from ..text.folding import PAUSE, QUESTION, fold_words
from ..text.grammar import Choice, Node, OneOf, Series, Wrapped
from .packs import FIRM, codes_of
from .word_lists import any_pattern_in, lists_in

_FEWEST_WORDS = 3
_LONGEST = 160
# No symbol, which could carry a meaning of its own, and no quotation mark, which could make the rest of a
# phrase look like our own words.
_PLAIN = re.compile(r"[\w ,;:.?'’%/—–-]+")


def safe_phrases(pack: Pack, hits: Sequence[Hit]) -> dict[str, str]:
    """For each code that has one, the sentence of its surest match that is fit to repeat."""
    codes = codes_of(pack)
    firm = [hit for hit in hits if hit.entry.rule.confidence >= FIRM]
    barred = {id(hit.sentence) for hit in firm if not codes[hit.entry.code.id].echo}
    phrases: dict[str, str] = {}
    for hit in firm:
        code = hit.entry.code.id
        if code not in phrases and id(hit.sentence) not in barred:
            entries = {other.entry for other in firm if other.sentence is hit.sentence}
            if phrase := _phrase(hit, _plain_words().union(*map(_vocabulary, entries))):
                phrases[code] = phrase
    return phrases


def _phrase(hit: Hit, known: frozenset[str]) -> str | None:
    text, sentence = hit.message.text, hit.sentence
    words, whole = sentence.words, text[sentence.start : sentence.end]
    if any_pattern_in("unsaid").spans(words) or safety.assess_note(whole).level or safety.figure_spans(whole):
        return None
    if not _stands_alone(hit):
        return None
    # What goes on with "and I" adds a statement, and leaves the one before it as it was.
    later = (at for at in range(hit.words[1], len(words)) if words[at : at + 2] == ["and", "i"])
    if QUESTION not in words and not _is_sayable(words, known) and (cut := next(later, None)):
        words, whole = words[:cut], text[sentence.start : hit.message.exact_span(sentence, (0, cut))[1]]
    phrase = " ".join(whole.split()).strip(" ,;.!-*_•")
    fits = len(words) >= _FEWEST_WORDS and len(phrase) <= _LONGEST
    return phrase if fits and _is_sayable(words, known) and _PLAIN.fullmatch(phrase) else None


def _stands_alone(hit: Hit) -> bool:
    """Whether the sentence is whole, and is not taken back. A line that breaks off may run on."""
    text, sentences = hit.message.text, hit.message.sentences
    at = next(at for at, sentence in enumerate(sentences) if sentence is hit.sentence)
    for first, second in pairwise(sentences[max(0, at - 1) : at + 2]):
        if first.end > second.start or not text[first.start : first.end].rstrip().endswith((".", "!", "?")):
            return False
    return not any(any_pattern_in("taken-back").spans(each.words) for each in sentences[at : at + 2])


def _is_sayable(words: Sequence[str], known: frozenset[str]) -> bool:
    return all(word in known or word.isdecimal() for word in words)


def _vocabulary(entry: Entry) -> frozenset[str]:
    """The words that the code's own firm rules name."""
    sources = (source for rule in entry.code.rules if rule.confidence >= FIRM for source in rule.patterns)
    return frozenset().union(*(words for source in sources for words in _named(entry.grammar.parse(source))))


def _named(tree: Node | None) -> Iterator[frozenset[str]]:
    match tree:
        case OneOf(words):
            yield words
        case Series(branches) | Choice(branches):
            for branch in branches:
                yield from _named(branch)
        case Wrapped(inner=inner):
            yield from _named(inner)


@cache
def _plain_words() -> frozenset[str]:
    return frozenset([PAUSE, QUESTION, *fold_words(" ".join(lists_in("sayable").values()))])
