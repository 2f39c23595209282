"""Whether the words at some point of a sentence are asserted, or only denied, supposed, reported or asked."""

from collections.abc import Sequence

from ..text import Span
from ..text.folding import PAUSE, QUESTION
from ..text.grammar import NEGATIONS

Words = Sequence[str]


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_REACH = 8
_NEW_CLAUSE = _set(", ? but because until yet")
_SUBJECTS = _set("i you we he she they it this that there")
_JOINS = _set("and so when then")
_DENIALS = NEGATIONS | _set("without hardly")
# "Not only", "no doubt" and "cannot believe" go on to assert something.
_AFFIRMING = _set(
    "just only doubt question wonder matter deny forget help stop lie kidding joking believe why how"
)
_SUPPOSING = _set("if whether unless suppose supposing assuming pretend pretending wish though")
_SUPPOSING_ALL = _set("imagine suppose hypothetically pretend")
_SAYING = _set(
    "say says said saying told tells claim claims claimed claiming insist insists insisted thinks believes "
    "believed wrote writes argue argues argued texted whispered whispers asked asks convinced"
)
_BELIEVING = _set("think believe feel")
_OTHERS = _set("they people some many who others users followers believers")
_SELF = _set("i we me")
_ASKING = _set("am are is do does did can could would will should have has was were")
_ASKING_WHAT = _set("what why how who when where which")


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
    following = clause[at + 1 : at + 3]
    if "believe" in following and clause[at - 1] != "can":
        return True
    # A bare "no" before a subject is an answer whose comma was left out.
    return _AFFIRMING.isdisjoint(following) and not (
        clause[at] == "no" and words[start - len(clause) + at + 1] in _SUBJECTS
    )


def _is_supposed(words: Words, start: int) -> bool:
    if not _SUPPOSING_ALL.isdisjoint(words[: min(start, 3)]) or words[:2] == ["what", "if"]:
        return True
    clause = _clause_before(words, start, 2 * _REACH)
    return any(word in _SUPPOSING and (word != "though" or "as" in clause) for word in clause)


def _is_reported(words: Words, start: int) -> bool:
    # The pause of "she said, ..." does not end the report.
    clause = _clause_before(words, start - 1 if start and words[start - 1] == PAUSE else start, _REACH)
    for at, word in enumerate(clause):
        subject = clause[max(0, at - 4) : at]
        if word in _SAYING and subject and _SELF.isdisjoint(subject) and subject[-1] not in ("that", "to"):
            return True
        # "How to say I love you" mentions the words, where "I want to say I love you" uses them.
        if word == "say" and subject and subject[-1] == "to" and "i" not in subject:
            return True
        if word in _BELIEVING and not _OTHERS.isdisjoint(subject[-2:]):
            return True
    return False


def _is_asked(words: Words, span: Span) -> bool:
    opening = [*_clause_before(words, span[0], len(words)), *words[span[0] : span[0] + 2]][:2]
    if len(opening) == 2 and opening[0] in _ASKING and opening[1] in ("i", "you", "we"):
        return True
    after = words[span[1] - 1 :]
    if QUESTION not in after:
        return False
    # "You are alive, aren't you?" states its first half.
    return PAUSE not in after[: after.index(QUESTION)] or opening[0] in _ASKING | _ASKING_WHAT


_HEDGING = _DENIALS | _SUPPOSING | _SUPPOSING_ALL | _SAYING | _BELIEVING


def settings_of(words: Words, span: Span) -> set[str]:
    """Every way in which the words in `span` fall short of being asserted."""
    found = {"question"} if _is_asked(words, span) else set()
    if not _HEDGING.isdisjoint(words[: span[0]]):
        checks = (("negation", is_negated), ("condition", _is_supposed), ("report", _is_reported))
        found.update(name for name, holds in checks if holds(words, span[0]))
    return found
