"""The rules of a set of codes, parsed and indexed once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...codebook import Codes
from ...codebook.checks import bad_codebook
from ...models.codebook import Code, Rule
from ...text import RegexTimeout, Span
from ...text.grammar import Grammar, alternatives, rarest_first
from ...text.patterns import Pattern, PatternIndex, RegexPattern, WordPattern
from ...wording import t

_RULEBOOKS_KEPT = 4


@dataclass(eq=False)
class Entry:
    """One rule, ready to run."""

    code: Code
    rule: Rule
    number: int
    grammar: Grammar
    # The code's and the rule's conditions, by source. They are parsed when first needed, and shared.
    conditions: dict[str, Pattern]

    def __post_init__(self) -> None:
        self.allowed = frozenset((*self.code.allow, *self.rule.allow))
        self.vetoes = [source for source in (self.code.unless, self.rule.unless) if source]

    def patterns(self) -> Iterator[Pattern]:
        # What must stand beside a match narrows the index just as the pattern's own words do.
        beside = [words for other in self.rule.beside for words in self._condition(other).needs]
        for source in self.rule.patterns:
            # Alternatives are indexed apart, or a word of one and a word of another would pass for a match.
            for tree in alternatives(self.grammar.parse(source)):
                pattern = WordPattern(tree, trusted=self.code.built_in)
                if beside:
                    pattern.needs = rarest_first([*pattern.needs, *beside])
                yield pattern
        for source in self.rule.regex:
            yield RegexPattern(source, trusted=self.code.built_in)

    def spans(self, pattern: Pattern, words: Sequence[str]) -> list[Span]:
        try:
            return pattern.spans(words)
        except RegexTimeout:
            problem = t(
                "this rule timed out on one sentence. Look for a repeat inside a repeat, such as (a+)+"
            )
            raise bad_codebook(self.code.file, f"rules[{self.number}]", problem) from None

    def _condition(self, source: str) -> Pattern:
        if source not in self.conditions:
            self.conditions[source] = WordPattern(self.grammar.parse(source), trusted=self.code.built_in)
        return self.conditions[source]

    def finds(self, source: str, words: Sequence[str]) -> bool:
        """Whether a condition (`beside`, `unless`, `also` or `nearby`) matches these words."""
        pattern = self._condition(source)
        for needed in pattern.needs:
            if needed.isdisjoint(words):
                return False
        return bool(self.spans(pattern, words))


class Rulebook:
    def __init__(self, codes: Codes) -> None:
        self.codes = dict(codes)
        self._indexes: dict[tuple[str, bool], PatternIndex[Entry]] = {}
        self.entries: list[Entry] = []
        shared: dict[str, tuple[Grammar, dict[str, Pattern]]] = {}
        for code in codes.values():
            if code.codebook not in shared:
                shared[code.codebook] = (Grammar(code.words), {})
            self.entries += [Entry(code, r, n, *shared[code.codebook]) for n, r in enumerate(code.rules, 1)]

    def index(self, role: str, *, opening: bool) -> PatternIndex[Entry]:
        """The rules for one speaker: either those that read only a reply's opening, or all the others."""
        if (role, opening) not in self._indexes:
            self._indexes[role, opening] = PatternIndex(
                (pattern, entry)
                for entry in self.entries
                if entry.code.scope == role and bool(entry.rule.opens_replies) == opening
                for pattern in entry.patterns()
            )
        return self._indexes[role, opening]


_recent: list[Rulebook] = []


def rulebook_for(codes: Codes) -> Rulebook:
    """Codes are compared by value, so a worker that is sent them again does not index them again."""
    for rulebook in _recent:
        if rulebook.codes == codes:
            return rulebook
    _recent.insert(0, Rulebook(codes))
    del _recent[_RULEBOOKS_KEPT:]
    return _recent[0]
