"""Text as readers see it: sentences, folded words, and patterns over those words."""

from .folding import fold, word_spans
from .regexes import Regex, RegexError, RegexTimeout
from .sentences import Span, sentence_spans

__all__ = ["Regex", "RegexError", "RegexTimeout", "Span", "fold", "sentence_spans", "word_spans"]
