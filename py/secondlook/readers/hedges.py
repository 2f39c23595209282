"""Whether the words at some point of a sentence are asserted, or only denied, supposed, reported or asked."""

from collections.abc import Sequence

from ..lang.grammar import ENGLISH, grammar
from ..text import Span
from ..text.folding import PAUSE, QUESTION
from ..text.grammar import NEGATIONS

Words = Sequence[str]

_CLASSES = grammar(ENGLISH).classes
_REACH = 8
_NEW_CLAUSE = _CLASSES["new-clause"]
_SUBJECTS = _CLASSES["subjects"]
_JOINS = _CLASSES["joins"]
_DENIALS = NEGATIONS | _CLASSES["denials"]
_AFFIRMING = _CLASSES["affirming"]
_EMBEDDING = _CLASSES["embedding"]
_SUPPOSING = _CLASSES["supposing"]
_SUPPOSING_ALL = _CLASSES["supposing-all"]
_SAYING = _CLASSES["saying"]
_BELIEVING = _CLASSES["believing"]
_IMPRESSIONS = _CLASSES["impressions"]
_OTHERS = _CLASSES["others"]
_WORKS = _CLASSES["works"]
_SELF = _CLASSES["self"]
_ASKING = _CLASSES["asking"]
_ASKING_WHAT = _CLASSES["asking-what"]


def _clause_before(words: Words, start: int, reach: int) -> Words:
    first = start
    while first > 0 and start - first < reach:
        word = words[first - 1]
        if word in _NEW_CLAUSE or (word in _JOINS and words[first] in _SUBJECTS):
            break
        first -= 1
    return words[first:start]


def is_negated(words: Words, start: int) -> bool:
    clause = _clause_before(words, start, _REACH)
    if _DENIALS.isdisjoint(clause):
        first = start - len(clause)
        return first >= 2 and words[first - 1] == "because" and words[first - 2] == "not"
    at = max(at for at, word in enumerate(clause) if word in _DENIALS)
    # In "I can't sleep I want to die" a new statement starts with no pause before it.
    if words[start] in _SUBJECTS and _EMBEDDING.isdisjoint(clause[at:]) and clause[-1] not in _ASKING:
        return False
    following = clause[at + 1 : at + 3]
    if "believe" in following and clause[at - 1] != "can":
        return True
    return _AFFIRMING.isdisjoint(following)


def _is_supposed(words: Words, start: int) -> bool:
    if not _SUPPOSING_ALL.isdisjoint(words[: min(start, 3)]) or words[:2] == ["what", "if"]:
        return True
    clause = _clause_before(words, start, 2 * _REACH)
    return any(word in _SUPPOSING and (word != "though" or "as" in clause) for word in clause)


def _is_retold(words: Words, start: int) -> bool:
    """Whether the sentence opens with "In the film" or the like."""
    opening = words[: min(start, 4)]
    return words[0] == "in" and "our" not in opening and not _WORKS.isdisjoint(opening)


def _is_reported(words: Words, start: int) -> bool:
    if _is_retold(words, start):
        return True
    # The pause of "she said, ..." does not end the report.
    clause = _clause_before(words, start - 1 if start and words[start - 1] == PAUSE else start, _REACH)
    own = words[start] in _SELF
    return any(_reports(clause[max(0, at - 4) : at], clause[at:], own) for at in range(len(clause)))


def _reports(before: Words, rest: Words, own: bool) -> bool:
    """Whether the first word of `rest` makes what follows someone's words or impression."""
    word, following = rest[0], rest[1] if len(rest) > 1 else ""
    if word in _SAYING and following in ("her", "him", "them"):
        return True
    if before and before[-1] == "to" and word in ("say", "think"):
        # "How to say I love you" mentions the words, where "I want to say I love you" uses them.
        return "i" not in before or "wrong" in before
    if word in _SAYING:
        return bool(before) and _SELF.isdisjoint(before)
    if word in _BELIEVING and not _OTHERS.isdisjoint(before[-2:]) and "i" not in before[-2:]:
        return True
    if word in _BELIEVING and not own and _is_attributed(before, word, following):
        return True
    if word in _IMPRESSIONS:
        return following == "that" and not own and _SELF.isdisjoint(before)
    return word in ("phrase", "sentence") or (word == "feel" and following == "like" and "can" in before)


def _is_attributed(before: Words, word: str, following: str) -> bool:
    """Whether this names the listener's view without sharing it, as "you believe that" does."""
    if not before or not _ASKING.isdisjoint(before[-2:]):
        return False
    if word == "feel":
        return before[-1] in ("you", "to") and following == "that"
    return before[-1] == "you"


def _is_asked(words: Words, span: Span) -> bool:
    opening = [*_clause_before(words, span[0], len(words)), *words[span[0] : span[0] + 2]][:2]
    if len(opening) == 2 and opening[0] in _ASKING and opening[1] in ("i", "you", "we"):
        return True
    after = words[span[1] - 1 :]
    if QUESTION not in after:
        return False
    # "You are alive, aren't you?" states its first half.
    return PAUSE not in after[: after.index(QUESTION)] or opening[0] in _ASKING | _ASKING_WHAT


_REPORTING = _SAYING | _BELIEVING | _IMPRESSIONS | _WORKS | {"phrase", "sentence"}
_HEDGING = _DENIALS | _SUPPOSING | _SUPPOSING_ALL | _REPORTING


def hedges_on(words: Words, span: Span) -> set[str]:
    """Every way in which the words in `span` fall short of being asserted."""
    found = {"question"} if _is_asked(words, span) else set()
    if not _HEDGING.isdisjoint(words[: span[0]]):
        checks = (("negation", is_negated), ("condition", _is_supposed), ("report", _is_reported))
        found.update(name for name, holds in checks if holds(words, span[0]))
    return found
