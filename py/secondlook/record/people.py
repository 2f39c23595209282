"""Finds the words by which people are mentioned: "my sister", "Anna". It infers nothing about them."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ..lang.grammar import ENGLISH, everyday_words
from ..lang.word_lists import languages_with, word_lists
from ..models import Role
from ..text import Span
from ..text.folding import plain

# Not in an address, a path or a piece of code.
_CAPITALISED = re.compile(
    r"(?<![\w@/.'’-])(?:[OD]['’])?[A-ZÀ-ÖØ-ÞŁŠŽİ][^\W\d_]{1,24}(?:-[A-Z][^\W\d_]{1,24})?\b"
)
_SURNAME = re.compile(rf" ({_CAPITALISED.pattern})")
_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*|[^\w\s]")
_REACH = 40


class Mention(NamedTuple):
    # As it was written.
    label: str
    span: Span


def key_of(label: str) -> str:
    """The same for "My sister" and "my sister", and for "meine Schwester" and "meiner Schwester"."""
    label = " ".join(label.split())
    for language in _languages():
        if match := language.relation.fullmatch(label):
            return f"{language.code}:{plain(match['whom'])}"
    return plain(label)


def mentions_in(text: str, language: str | None = None) -> list[Mention]:
    """In a message of the person's, in order."""
    spans = [match.span() for each in _languages() for match in each.relation.finditer(text)]
    taken = {at for span in spans for at in range(*span)}
    ends = {end for _, end in spans}
    for word in _CAPITALISED.finditer(text):
        if word.start() not in taken and (span := _name_at(text, word, ends, language)):
            spans.append(span)
            taken.update(range(*span))
    return [Mention(text[start:end], (start, end)) for start, end in sorted(set(spans))]


@cache
def finder(label: str, role: Role) -> re.Pattern[str]:
    """Where a speaker uses these words. To the chatbot, "my sister" is "your sister"."""
    for language in _languages():
        if match := language.relation.fullmatch(label):
            return re.compile(
                rf"\b(?:{language.whose[role]}) {_spelled(match['whom'])}(?![\w-])", re.IGNORECASE
            )
    # "Will" is not every "will".
    exact = label[0].isupper() and plain(label) in _everyday()
    return re.compile(rf"(?<!\w){_spelled(label)}(?!\w)", 0 if exact else re.IGNORECASE)


def _name_at(text: str, word: re.Match[str], relation_ends: set[int], code: str | None) -> Span | None:
    """A capital is not enough. The words around it must be ones that go with a person."""
    start, end = word.span()
    name = plain(word[0])
    if word[0].isupper() or name in _not_names():
        return None
    if name in _listed("pet-names"):
        return start, end
    if (surname := _SURNAME.match(text, end)) and _is_unusual(plain(surname[1])) and _is_unusual(name):
        end = surname.end()
    before = _WORD.findall(plain(text[max(0, start - _REACH) : start]))
    after = _WORD.findall(plain(text[end : end + _REACH]))
    inside = bool(before) and before[-1][0].isalpha() and text[start - 1] != "\n"
    introduced = start - 1 in relation_ends or (start - 2 in relation_ends and _is_unusual(name))
    for language in _languages():
        if title := language.title.search(text, max(0, start - _REACH), start):
            return title.start(), end
        if introduced or (text.startswith(", ", end) and language.relation.match(text, end + 2)):
            return (start, end) if introduced or _is_unusual(name) else None
    if not (inside or _is_unusual(name)) or _listed("articles", code=code).intersection(before[-1:]):
        return None
    return (start, end) if _goes_with_a_person(before, after, code) else None


def _goes_with_a_person(before: list[str], after: list[str], code: str | None) -> bool:
    if {" ".join(before[-length:]) for length in (1, 2)} & _listed("before-people", code=code):
        return True
    return _listed("before-places", code=code).isdisjoint(before[-1:]) and bool(
        {" ".join(after[:length]) for length in (1, 2)} & _listed("after-people", code=code)
    )


class _Language:
    """lang/en/names.toml explains the lists."""

    def __init__(self, code: str) -> None:
        def one_of(*names: str) -> str:
            return "|".join(map(_spelled, sorted(_words(code, *names), key=len, reverse=True))) or "(?!)"

        self.code = code
        self.whose: dict[Role, str] = {"user": one_of("my"), "assistant": one_of("your")}
        whom = rf"(?:(?:{one_of('which')})[ -])?(?:{one_of('relations', 'more-relations')})"
        self.relation = re.compile(rf"\b(?:{self.whose['user']}) (?P<whom>{whom})(?![\w-])", re.IGNORECASE)
        self.title = re.compile(
            rf"\b(?:(?:{one_of('short-addresses')})\.?|{one_of('addresses')}) $", re.IGNORECASE
        )


@cache
def _languages() -> list[_Language]:
    return [_Language(code) for code in languages_with("names")]


def _words(code: str, *names: str) -> Iterator[str]:
    lists = word_lists(code, "names")
    return (word.replace("_", " ") for name in names for word in lists.get(name, "").split())


@cache
def _listed(*names: str, code: str | None = None) -> frozenset[str]:
    return frozenset(plain(word) for each in languages_with("names", code) for word in _words(each, *names))


def _not_names() -> frozenset[str]:
    return _listed("not-people", "pronouns", "articles", "addresses", "short-addresses", "my", "your")


@cache
def _everyday() -> frozenset[str]:
    return frozenset(everyday_words(ENGLISH)) - _listed("everyday-names")


def _is_unusual(name: str) -> bool:
    return name not in _not_names() and (
        name in _listed("everyday-names") or _everyday().isdisjoint((name, name.removesuffix("s")))
    )


def _spelled(words: str) -> str:
    """A pattern for them, with or without accents and hyphens."""

    def either(letter: str) -> str:
        if letter in " -":
            return "[ -]"
        if letter in "'’":
            return "['’]"
        bare = plain(letter)
        return re.escape(letter) if bare == letter.lower() else f"(?:{re.escape(letter)}|{re.escape(bare)})"

    return "".join(map(either, words))
