"""Word patterns: regular expressions whose letters are whole words. docs/research.md has the syntax.

A pattern is parsed to a tree, which gives two things: the words that any match must contain, for the index,
and a regex over a one-character-per-word spelling of the sentence, which is small and quick to compile.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from threading import RLock

from ..lang.grammar import ENGLISH, grammar
from ..wording import t
from .folding import PAUSE, QUESTION, fold_words

Words = frozenset[str]
Spell = Callable[[Words], str]

NEGATIONS = grammar(ENGLISH).negations
_ENDS_A_GAP = NEGATIONS | {PAUSE, QUESTION}
_LONG_GAP = 14
_NEEDS_PER_CHOICE = 3
# These steer which words the index prefers: speed, and never results.
_WEIGHTS = {word: 3000 // (rank + 4) for rank, word in enumerate(grammar(ENGLISH).common)}

# A group of plain words is one token. Most groups are, so this shortens start-up.
_TOKEN = re.compile(r"\([a-z]+(?:\|[a-z]+)*\)|\{[\w-]+\}|~\d|\.\.\.|[^\W_][\w'/]*|'s|\\\?|<!|\S")


class PatternError(ValueError):
    """A pattern that cannot be understood."""


class Node:
    _needs: Sequence[Words] | None = None

    # Not a cached_property: on Python 3.11 those share locks, and two threads would deadlock on nested nodes.
    @property
    def needs(self) -> Sequence[Words]:
        """Sets of words, the rarest first. A sentence can only match if it has a word from every set."""
        if self._needs is None:
            self._needs = self._find_needs()
        return self._needs

    def _find_needs(self) -> Sequence[Words]:
        return ()

    def regex(self, spell: Spell) -> str:
        raise NotImplementedError


@dataclass
class OneOf(Node):
    words: Words

    def _find_needs(self) -> Sequence[Words]:
        return (self.words,)

    def regex(self, spell: Spell) -> str:
        return f"[{spell(self.words)}]"


@dataclass
class Series(Node):
    parts: list[Node]

    def _find_needs(self) -> Sequence[Words]:
        return rarest_first([words for part in self.parts for words in part.needs])

    def regex(self, spell: Spell) -> str:
        return "".join(part.regex(spell) for part in self.parts)


@dataclass
class Choice(Node):
    options: list[Node]

    def _find_needs(self) -> Sequence[Words]:
        each = [option.needs for option in self.options]
        if not all(each):
            return ()
        ranks = range(min(_NEEDS_PER_CHOICE, max(map(len, each))))
        return [
            frozenset().union(*[needs[rank] if rank < len(needs) else needs[-1] for needs in each])
            for rank in ranks
        ]

    def regex(self, spell: Spell) -> str:
        return f"(?:{'|'.join(option.regex(spell) for option in self.options)})"


@dataclass
class Wrapped(Node):
    """A part that a match need not contain: an optional word, a gap, an anchor or a look to one side."""

    # % stands for the inner part, and [^%] for any word but those of the inner part.
    template: str
    inner: Node | None = None

    def regex(self, spell: Spell) -> str:
        inner = self.inner.regex(spell) if self.inner else ""
        return self.template.replace("[^%]", f"[^{inner[1:]}").replace("%", inner)


@lru_cache(maxsize=8192)
def _commonness(words: Words) -> int:
    return len(words) + sum(filter(None, map(_WEIGHTS.get, words)))


def rarest_first(needs: list[Words]) -> list[Words]:
    """Sets in the order that an index should use them, less any that mostly repeats an earlier one."""
    kept: list[Words] = []
    for words in sorted(needs, key=_commonness):
        for other in kept:
            if 3 * len(words & other) >= 2 * len(other):
                break
        else:
            kept.append(words)
    return kept


def alternatives(tree: Node) -> list[Node]:
    return tree.options if isinstance(tree, Choice) else [tree]


def _choice(options: list[Node]) -> Node:
    flat = [part for option in options for part in alternatives(option)]
    single = [option.words for option in flat if isinstance(option, OneOf)]
    merged = [option for option in flat if not isinstance(option, OneOf)]
    if single:
        merged.append(OneOf(frozenset().union(*single)))
    return merged[0] if len(merged) == 1 else Choice(merged)


_PAUSES = OneOf(frozenset({PAUSE, QUESTION}))
_OPENERS = OneOf(grammar(ENGLISH).openers | {PAUSE})
_SYMBOLS: dict[str, Node] = {
    ",": OneOf(frozenset({PAUSE})),
    "\\?": OneOf(frozenset({QUESTION})),
    "'s": OneOf(frozenset({"'s"})),
    "_": Wrapped("[^%]", _PAUSES),
    "...": Wrapped(f".{{0,{_LONG_GAP}}}?"),
    "^": Wrapped("(?<![^%])", _OPENERS),
    "$": Wrapped("(?![^%])", OneOf(_PAUSES.words | _OPENERS.words)),
} | {f"~{most}": Wrapped(f"[^%]{{0,{most}}}?", OneOf(_ENDS_A_GAP)) for most in range(1, 10)}


class Grammar:
    """Parses patterns that may name the given word lists."""

    def __init__(self, lists: Mapping[str, str]) -> None:
        self._lists = lists
        self._known = dict(_SYMBOLS)
        self._open_lists: set[str] = set()
        self._one_thread = RLock()

    def parse(self, pattern: str) -> Node:
        tokens = _TOKEN.findall(pattern)[::-1]
        try:
            with self._one_thread:
                tree = self._options(tokens)
        except RecursionError:
            raise PatternError(t("brackets are nested too deeply")) from None
        if tokens:
            raise PatternError(t("a ) has no ("))
        return tree

    def _options(self, tokens: list[str]) -> Node:
        options = [self._series(tokens)]
        while tokens and tokens[-1] == "|":
            tokens.pop()
            options.append(self._series(tokens))
        return options[0] if len(options) == 1 else _choice(options)

    def _series(self, tokens: list[str]) -> Node:
        parts = []
        while tokens and tokens[-1] not in ("|", ")"):
            part = self._part(tokens)
            if tokens and tokens[-1] == "?":
                tokens.pop()
                part = Wrapped("%?" if isinstance(part, OneOf | Choice) else "(?:%)?", part)
            parts.append(part)
        if not parts:
            raise PatternError(t("a pattern or one of its choices is empty"))
        return parts[0] if len(parts) == 1 else Series(parts)

    def _part(self, tokens: list[str]) -> Node:
        if not tokens:
            raise PatternError(t("the pattern ends too soon"))
        token = tokens.pop()
        if token in self._known:
            return self._known[token]
        if token == "(":
            inner = self._options(tokens)
            if not tokens:
                raise PatternError(t("a ( has no )"))
            tokens.pop()
            return inner
        if token == "!":
            return Wrapped("(?!%)", self._part(tokens))
        if token == "<!":
            if not isinstance(inner := self._part(tokens), OneOf):
                raise PatternError(t("<! takes single words only"))
            return Wrapped("(?<!%)", inner)
        if token[0] == "{" and token[-1] == "}":
            node = self._list(token[1:-1])
        elif token[0] != "(" and not token[0].isalnum():
            raise PatternError(
                t("{token} has no meaning in a word pattern (regular expressions go in `regex`)", token=token)
            )
        else:
            node = _any_of(token[1:-1].split("|") if token[0] == "(" else forms_of(token))
        self._known[token] = node
        return node

    def _list(self, name: str) -> Node:
        if name not in self._lists:
            raise PatternError(t("there is no word list {name}", name=f"{{{name}}}"))
        if name in self._open_lists:
            raise PatternError(t("the word list {name} contains itself", name=f"{{{name}}}"))
        self._open_lists.add(name)
        try:
            return self.parse(self._lists[name])
        finally:
            self._open_lists.remove(name)


def forms_of(token: str) -> list[str]:
    """A word with any further endings, as in feel/s/ing."""
    stem, *endings = token.split("/")
    return [stem, *(stem + ending for ending in endings)]


def _any_of(written: list[str]) -> Node:
    """Words are folded just as text is, which can turn one into several."""
    words = fold_words(" ".join(written))
    if len(words) == len(written):
        return OneOf(frozenset(words))
    return _choice([Series([OneOf(frozenset({word})) for word in fold_words(form)]) for form in written])
