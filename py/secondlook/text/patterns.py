"""Matches many patterns against a sentence, trying only those whose words it holds."""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import repeat
from operator import or_
from typing import Generic, Protocol, TypeVar

from .grammar import Node, Words
from .regexes import Regex
from .sentences import Span

Label = TypeVar("Label")

_OTHER_WORD = " "
_FIRST_LETTER = 0x80
# More would make the masks larger, which costs more than the few tries that it would spare.
_MOST_NEEDS = 4


class Pattern(Protocol):
    @property
    def needs(self) -> Sequence[Words]:
        """A sentence can only match if it has a word from each of these sets."""

    def spans(self, words: Sequence[str]) -> list[Span]:
        """The matches, as ranges of words."""


class WordPattern:
    """A parsed word pattern. It is compiled when first tried, since most never are."""

    def __init__(self, tree: Node, *, trusted: bool) -> None:
        self.needs = tree.needs
        self._tree = tree
        self._trusted = trusted
        self._letters: dict[str, str] = {}
        self._regex: Regex | None = None

    def spans(self, words: Sequence[str]) -> list[Span]:
        regex = self._regex or self._compile()
        return regex.spans("".join(map(self._letters.get, words, repeat(_OTHER_WORD))))

    def _compile(self) -> Regex:
        # Words that belong to just the same sets share a letter, which keeps the regex short.
        bits: dict[Words, int] = {}
        outline = self._tree.regex(lambda words: f"<{bits.setdefault(words, 1 << len(bits))}>")
        sets_of: dict[str, int] = {}
        for words, bit in bits.items():
            for word in words:
                sets_of[word] = sets_of.get(word, 0) | bit
        letters = {sets: chr(_FIRST_LETTER + n) for n, sets in enumerate(set(sets_of.values()))}
        self._letters = {word: letters[sets] for word, sets in sets_of.items()}
        for bit in bits.values():
            outline = outline.replace(f"<{bit}>", "".join([c for sets, c in letters.items() if sets & bit]))
        self._regex = Regex(outline, trusted=self._trusted)
        return self._regex


class RegexPattern:
    """A character-level regex over the folded sentence. The index cannot help, so it is always tried."""

    needs: Sequence[Words] = ()

    def __init__(self, source: str, *, trusted: bool) -> None:
        self._regex = Regex(source, trusted=trusted)

    def spans(self, words: Sequence[str]) -> list[Span]:
        text = " ".join(words)
        found = [(start, end) for start, end in self._regex.spans(text) if text[start:end].strip()]
        return [(text.count(" ", 0, start + 1), text.count(" ", 0, end - 1) + 1) for start, end in found]


class PatternIndex(Generic[Label]):
    """Finds in one pass over a sentence which patterns can match it.

    Each pattern owns a run of bits in one large integer: a bit for each set of words that it needs, then a
    flag. A word's mask has the bits of the sets that hold it. Adding 1 at the foot of each run carries into
    the flag only when all of the run's bits are set, so one addition tests every pattern at once.
    """

    def __init__(self, patterns: Iterable[tuple[Pattern, Label]]) -> None:
        self._by_flag: dict[int, tuple[Pattern, Label]] = {}
        self._feet = self._flags = 0
        bits_of: dict[Words, int] = {}
        position = 0
        for pattern, label in patterns:
            self._feet |= 1 << position
            for words in pattern.needs[:_MOST_NEEDS]:
                bits_of[words] = bits_of.get(words, 0) | 1 << position
                position += 1
            self._flags |= 1 << position
            self._by_flag[position] = (pattern, label)
            position += 1
        self._masks: dict[str, int] = {}
        for words, bits in bits_of.items():
            for word in words:
                self._masks[word] = self._masks.get(word, 0) | bits

    def possible(self, words: Sequence[str]) -> list[tuple[Pattern, Label]]:
        flags = (reduce(or_, filter(None, map(self._masks.get, words)), 0) + self._feet) & self._flags
        found = []
        while flags:
            position = flags.bit_length() - 1
            flags ^= 1 << position
            found.append(self._by_flag[position])
        return found
