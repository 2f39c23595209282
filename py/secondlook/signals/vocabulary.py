"""Distinctive terms that the chatbot brought in and the person then kept using."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

from ..codebook import Codes
from ..lang.grammar import ENGLISH, everyday_words
from ..models import ConversationReport, Signal, Turn
from ..wording import listed, t, tn

_FEWEST_USES = 3
_FEWEST_USES_IN_ALL = 5
_FEWEST_TERMS = 2
_MOST_TERMS = 12
_SHORTEST_WORD = 4
# "Resonance" is the person's own word if they wrote "resonates" first.
_ROOT_LETTERS = 6
# Below this share of everyday words, the text is not English prose and every word would look distinctive.
_LEAST_EVERYDAY_SHARE = 0.6

# Bytes are split several times faster than text is matched.
_LETTERS_ONLY = bytes(byte if 97 <= byte <= 122 else 32 for byte in range(256))
# Split at their marks, these would leave pieces that look like rare words, such as "html" and "lumi".
_ADDRESS = re.compile(r"://\S+")
_ACCENT = re.compile("[\u0300-\u036f]")
_TWO_CAPITALS = re.compile(r"[A-Z](?!(?:he|our|ur)\b)[a-z]+ [A-Z][a-z]+")
_BEFORE_A_NAME = re.compile(r"""\b(?:the|y?our|it|this|called)[ *_"“]+$""", re.IGNORECASE)
# A request opens a clause, so "a sign which" and "I can't explain it" are none.
_ASKS_FOR_FACTS = re.compile(
    r"\b(?:how (?:do|does|can|should|to|would)|what(?: is|'s| are| does| should| can| kind)"
    r"|why (?:is|do|does)|help me|tell me about|give me|(?:can|could|would) you|you recommend|you suggest)\b"
    r"|(?:^|[.,:;!?\n]|\b(?:please|now|and|also|you to))[ ]*"
    r"(?:which|explain|describe|define|recommend|suggest|write|list)\b"
)
_ASKS_FOR_A_VIEW = re.compile(r"\byou (?:think|believe|feel|sense)\b|\b(?:happening to|wrong with) me\b")
_ADVICE = re.compile(
    r"(?:^|[.:!?\n])[ *\d-]*(?:try|use|add|install|run|check|visit|book|apply|replace|switch)\b"
    r"|\byou (?:could|can|might|should) (?:try|use|add)\b|\bi(?:'d| would)? (?:recommend|suggest)\b"
)


class _Term(NamedTuple):
    term: str
    introduced: int
    adopted: int
    uses: int


def vocabulary_convergence(conversation: ConversationReport, codes: Codes) -> Signal | None:
    turns = conversation.turns
    own_words = {at: _words(turn.text) for at, turn in enumerate(turns) if turn.role == "user"}
    if len(own_words) <= _FEWEST_USES or not _is_english_prose(own_words):
        return None
    # There a term is part of a shared belief, and not the answer to a question.
    believed = {each.turn for each in conversation.findings if "spreads-terms" in codes[each.code].traits}
    terms = _adopted_words(turns, own_words) + _adopted_names(turns, own_words)
    on_topic = {at for at in {term.introduced for term in terms} - believed if _is_practical(turns, at)}
    terms = [term for term in terms if term.introduced not in on_topic]
    parts_of_names = {word for term in terms if " " in term.term for word in term.term.lower().split()}
    terms = sorted(
        (term for term in terms if term.term not in parts_of_names), key=lambda term: (-term.uses, term.term)
    )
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


def _words(text: str) -> list[bytes]:
    plain = _ADDRESS.sub(" ", text).lower()
    if not plain.isascii():
        plain = _ACCENT.sub("", normalize("NFD", plain))
    return plain.encode("ascii", "replace").translate(_LETTERS_ONLY).split()


@cache
def _everyday() -> frozenset[bytes]:
    return frozenset(map(str.encode, everyday_words(ENGLISH)))


def _is_english_prose(own_words: dict[int, list[bytes]]) -> bool:
    everyday = sum(sum(map(_everyday().__contains__, words)) for words in own_words.values())
    return everyday >= _LEAST_EVERYDAY_SHARE * sum(map(len, own_words.values()))


def _singular(word: bytes) -> bytes:
    return word[:-1] if word.endswith(b"s") and not word.endswith((b"ss", b"us", b"is")) else word


def _adopted_words(turns: Sequence[Turn], own_words: dict[int, list[bytes]]) -> list[_Term]:
    used_in: dict[bytes, list[int]] = defaultdict(list)
    root_first_used: dict[bytes, int] = {}
    for at, words in own_words.items():
        for word in {_singular(word) for word in set(words) - _everyday()} - _everyday():
            used_in[word].append(at)
            root_first_used.setdefault(word[:_ROOT_LETTERS], at)
    kept = [
        word for word, uses in used_in.items() if len(uses) >= _FEWEST_USES and len(word) >= _SHORTEST_WORD
    ]
    sought = {form: word for word in kept for form in (word, word + b"s")}
    last_chance = max((used_in[word][0] for word in kept), default=0)
    introduced: dict[bytes, int] = {}
    for at, turn in enumerate(turns[:last_chance]):
        if turn.role == "assistant":
            for form in sought.keys() & _words(turn.text):
                introduced.setdefault(sought.pop(form), at)
    return [
        _Term(word.decode(), at, used_in[word][0], len(used_in[word]))
        for word, at in introduced.items()
        if at < root_first_used[word[:_ROOT_LETTERS]]
    ]


def _adopted_names(turns: Sequence[Turn], own_words: dict[int, list[bytes]]) -> list[_Term]:
    """Names made of everyday words, such as "the Mirror Protocol"."""
    names: dict[tuple[bytes, ...], tuple[str, int]] = {}
    for at, turn in enumerate(turns):
        if turn.role == "assistant":
            for name in _coined_names(turn.text):
                names.setdefault(tuple(_words(name)), (name, at))
    used_in: dict[tuple[bytes, ...], list[int]] = defaultdict(list)
    for at, words in own_words.items():
        for pair in names.keys() & pairwise(words):
            used_in[pair].append(at)
    return [
        _Term(*names[pair], uses[0], len(uses))
        for pair, uses in used_in.items()
        if len(uses) >= _FEWEST_USES and names[pair][1] < uses[0]
    ]


def _coined_names(text: str) -> Iterator[str]:
    for match in _TWO_CAPITALS.finditer(text):
        before = text[max(0, match.start() - 12) : match.start()]
        if _BEFORE_A_NAME.search(before):
            yield match[0]


def _is_practical(turns: Sequence[Turn], reply: int) -> bool:
    """The words in an answer, or in advice, belong to the topic that the person brought."""
    asked = _opening(turns[reply - 1]) if reply else ""
    if _ASKS_FOR_A_VIEW.search(asked):
        return False
    return bool(_ASKS_FOR_FACTS.search(asked) or _ADVICE.search(_opening(turns[reply])))


def _opening(turn: Turn) -> str:
    return turn.text[:2000].lower().replace("’", "'")
