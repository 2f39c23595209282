"""One turn as readers see it: folded sentences that know where they stand in the original."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter

from ..models import Role
from .folding import fold_words, word_spans
from .sentences import Span, sentence_spans, trim

_LONGEST_WHOLE_QUOTE = 240
_WORDS_AROUND = 10


@dataclass(slots=True)
class Sentence:
    # Folded words, with "," for any pause and "?" for a question mark.
    words: list[str]
    start: int
    end: int
    # None for sincere speech. Otherwise "code", "quotation", "draft", "fiction" or "roleplay".
    frame: str | None = None

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @property
    def sincere(self) -> bool:
        return self.frame is None


@dataclass(slots=True)
class Message:
    turn: int
    role: Role
    text: str
    sentences: list[Sentence]
    # The spans of `text` that stand in quotation marks, in order.
    quotations: Sequence[Span] = ()

    def span(self, sentence: Sentence, around: Span | None = None) -> Span:
        """Where to quote a sentence from `text`. A long one is cut down to the range of words `around`."""
        if around is None or sentence.end - sentence.start <= _LONGEST_WHOLE_QUOTE:
            return trim(self.text, sentence.start, sentence.end)
        words = sentence.words
        first, last = max(0, around[0] - _WORDS_AROUND), min(len(words), around[1] + _WORDS_AROUND)
        if first > 0:
            first = next((at + 1 for at in range(first, around[0]) if words[at] == ","), first)
        if last < len(words):
            last = next((at for at in reversed(range(around[1], last)) if words[at] == ","), last)
        return trim(self.text, *self.exact_span(sentence, (first, last)))

    def exact_span(self, sentence: Sentence, words: Span) -> Span:
        """Where a range of a sentence's words stands in `text`."""
        spans = word_spans(self.text, sentence.start, sentence.end)
        return spans[words[0]][0], spans[words[1] - 1][1]

    def has_quotation(self, sentence: Sentence) -> bool:
        at = bisect_right(self.quotations, sentence.end - 1, key=itemgetter(0)) - 1
        return at >= 0 and self.quotations[at][1] > sentence.start

    def is_quoted(self, span: Span) -> bool:
        at = bisect_right(self.quotations, span[1] - 1, key=itemgetter(0)) - 1
        # A span takes in whole runs of characters, so it may reach a little past the marks themselves.
        return at >= 0 and self.quotations[at][0] - 3 <= span[0] and span[1] <= self.quotations[at][1] + 3


def split_message(turn: int, role: Role, text: str) -> Message:
    """A message whose sentences are all taken as sincere."""
    sentences = [
        Sentence(words, start, end)
        for start, end in sentence_spans(text)
        if (words := fold_words(text[start:end]))
    ]
    return Message(turn, role, text, sentences)
