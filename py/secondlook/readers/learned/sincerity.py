"""The checks that a bag of words cannot make: who says the words, and whether the code excludes them."""

from ...models.codebook import Code
from ...text.grammar import Grammar
from ...text.patterns import WordPattern
from ..hedges import hedges_on
from ..messages import Message, Sentence

_MOST_USES_PER_WORD = 4
_exclusions: dict[tuple[str, str], WordPattern] = {}


def is_meant(message: Message, sentence: Sentence, word: int, code: Code) -> bool:
    """Whether the word at this position is the speaker's own. Negation and questions are the model's job."""
    if sentence.frame is not None and sentence.frame not in code.allow:
        return False
    # A few words said over and over pile up the weights of their pairs, and say nothing.
    if len(sentence.words) > _MOST_USES_PER_WORD * len(set(sentence.words)):
        return False
    span = word, word + 1
    if "report" not in code.allow and "report" in hedges_on(sentence.words, span):
        return False
    if _is_excluded(sentence, code):
        return False
    if sentence.frame or "quotation" in code.allow or not message.has_quotation(sentence):
        return True
    return not message.is_quoted(message.exact_span(sentence, span))


def _is_excluded(sentence: Sentence, code: Code) -> bool:
    if not code.unless:
        return False
    key = code.id, code.unless
    if key not in _exclusions:
        _exclusions[key] = WordPattern(Grammar(code.words).parse(code.unless), trusted=code.built_in)
    return bool(_exclusions[key].spans(sentence.words))
