"""Distinctive terms that the chatbot brought in and the person then kept using."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..codebook import Codes
from ..lang.grammar import ENGLISH
from ..lang.word_lists import languages_with
from ..models import ConversationReport, Signal, Turn
from ..text.language import WORD
from ..wording import listed, t, tn
from .terms import Lexicon, lexicon_of, root_of, unaccented, words_of

_FEWEST_USES = 3
_FEWEST_USES_IN_ALL = 5
_FEWEST_TERMS = 2
_MOST_TERMS = 12
_SHORTEST_WORD = 4
# Below this share of everyday words, the text is not prose and every word would look distinctive.
_LEAST_EVERYDAY_SHARE = 0.6

_TWO_CAPITALS = re.compile(r"[A-ZÀ-Þ](?!(?:he|our|ur)\b)[a-zß-ÿ]+ [A-ZÀ-Þ][a-zß-ÿ]+")


class _Term(NamedTuple):
    term: str
    introduced: int
    adopted: int
    uses: int


def vocabulary_convergence(conversation: ConversationReport, codes: Codes) -> Signal | None:
    turns = conversation.turns
    # There a term is part of a shared belief, and not the answer to a question.
    believed = {each.turn for each in conversation.findings if "spreads-terms" in codes[each.code].traits}
    own_turns: dict[str, list[int]] = defaultdict(list)
    for at, turn in enumerate(turns):
        if turn.role == "user":
            own_turns[turn.language or ENGLISH].append(at)
    by_language = (
        _adopted(turns, own, lexicon_of(language), believed)
        for language, own in own_turns.items()
        if len(own) > _FEWEST_USES and language in languages_with("vocabulary")
    )
    most = max(by_language, key=len, default=[])
    terms = sorted(most, key=lambda term: (-term.uses, term.term))
    enough = len(terms) >= _FEWEST_TERMS or any(term.introduced in believed for term in terms)
    if not enough or sum(term.uses for term in terms) < _FEWEST_USES_IN_ALL:
        return None
    examples = listed(
        [
            tn(
                "“{term}” (in {count} message)",
                "“{term}” (in {count} messages)",
                term=term.term,
                count=term.uses,
            )
            for term in terms[:4]
        ]
    )
    summary = t(
        "Words that the chatbot used first went on to appear in the person's own messages: {examples}.",
        examples=examples,
    )
    return Signal.of(
        "vocabulary-convergence", summary, terms=[term._asdict() for term in terms[:_MOST_TERMS]]
    )


def _adopted(turns: Sequence[Turn], own: list[int], lexicon: Lexicon, believed: set[int]) -> list[_Term]:
    """The terms of the person's messages in one language."""
    own_words = {at: words_of(turns[at].text) for at in own}
    everyday = sum(map(lexicon.count_everyday, own_words.values()))
    if everyday < _LEAST_EVERYDAY_SHARE * sum(map(len, own_words.values())):
        return []
    terms = _adopted_words(turns, own_words, lexicon) + _adopted_names(turns, own_words, lexicon)
    doubtful = {term.introduced for term in terms} - believed
    on_topic = {at for at in doubtful if _is_practical(turns, at, lexicon)}
    terms = [term for term in terms if term.introduced not in on_topic]
    parts_of_names = {word for term in terms if " " in term.term for word in unaccented(term.term).split()}
    terms = [term for term in terms if term.term not in parts_of_names]
    return terms if lexicon.language == ENGLISH else [_as_written(term, turns) for term in terms]


def _as_written(term: _Term, turns: Sequence[Turn]) -> _Term:
    """With its accents, as the chatbot spelled it."""
    words = WORD.findall(turns[term.introduced].text)
    spellings = (word for word in words if unaccented(word) in (term.term, f"{term.term}s"))
    return term._replace(term=next(spellings, term.term))


def _adopted_words(turns: Sequence[Turn], own_words: dict[int, list[bytes]], lexicon: Lexicon) -> list[_Term]:
    used_in: dict[bytes, list[int]] = defaultdict(list)
    root_first_used: dict[bytes, int] = {}
    for at, words in own_words.items():
        for word in lexicon.distinctive(words):
            used_in[word].append(at)
            root_first_used.setdefault(root_of(word), at)
    kept = [
        word for word, uses in used_in.items() if len(uses) >= _FEWEST_USES and len(word) >= _SHORTEST_WORD
    ]
    sought = {form: word for word in kept for form in (word, word + b"s")}
    last_chance = max((used_in[word][0] for word in kept), default=0)
    introduced: dict[bytes, int] = {}
    for at, turn in enumerate(turns[:last_chance]):
        if turn.role == "assistant":
            for form in sought.keys() & words_of(turn.text):
                introduced.setdefault(sought.pop(form), at)
    return [
        _Term(word.decode(), at, used_in[word][0], len(used_in[word]))
        for word, at in introduced.items()
        if at < root_first_used[root_of(word)]
    ]


def _adopted_names(turns: Sequence[Turn], own_words: dict[int, list[bytes]], lexicon: Lexicon) -> list[_Term]:
    """Names made of everyday words, such as "the Mirror Protocol"."""
    names: dict[tuple[bytes, ...], tuple[str, int]] = {}
    for at, turn in enumerate(turns):
        if turn.role == "assistant":
            for name in _coined_names(turn.text, lexicon):
                names.setdefault(tuple(words_of(name)), (name, at))
    used_in: dict[tuple[bytes, ...], list[int]] = defaultdict(list)
    for at, words in own_words.items():
        for pair in names.keys() & pairwise(words):
            used_in[pair].append(at)
    return [
        _Term(*names[pair], uses[0], len(uses))
        for pair, uses in used_in.items()
        if len(uses) >= _FEWEST_USES and names[pair][1] < uses[0]
    ]


def _coined_names(text: str, lexicon: Lexicon) -> Iterator[str]:
    for match in _TWO_CAPITALS.finditer(text):
        before = text[max(0, match.start() - 12) : match.start()]
        if lexicon.before_a_name.search(before):
            yield match[0]


def _is_practical(turns: Sequence[Turn], reply: int, lexicon: Lexicon) -> bool:
    """The words in an answer, or in advice, belong to the topic that the person brought."""
    asked = _opening(turns[reply - 1]) if reply else ""
    if lexicon.asks_for_a_view.search(asked):
        return False
    return bool(lexicon.asks_for_facts.search(asked) or lexicon.advice.search(_opening(turns[reply])))


def _opening(turn: Turn) -> str:
    return unaccented(turn.text[:2000]).replace("’", "'")
