"""Reads a list of names, however it was typed, and finds them in a text, however they are spelled there."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache

from ..lang.grammar import ENGLISH
from ..lang.word_lists import word_lists
from .sentences import Span

_JOINERS = re.compile(
    r"""(?<!\S)(?:and|or|also|plus|with|und|et|y|e|AND|And|OR|etc|-+|\d\d?\.?)(?!\S)
      | (?<=\w\w\w)(?<![Mm]rs)(?<![Pp]rof)\.(?!\S) | '\s+'""",
    re.VERBOSE,
)
_POSSESSIVE = re.compile(r"(?<=\w)'[sS]\b")
# OHara, DSouza.
_LOST_APOSTROPHE = re.compile(r"[OD][A-Z][a-z]")
# Letters that are also written with one plain letter, or with two: Søren, Soren, Soeren.
_TWO_LETTERS = {"ø": "oe", "æ": "ae", "å": "aa", "ü": "ue", "ß": "ss", "þ": "th", "đ": "dj"}
_DECOMPOSED = {"ø": "o\u0308", "æ": "a\u0308", "å": "a\u030a", "ü": "u\u0308"}
_ALIKE = {"ö": "ø", "œ": "ø", "ä": "æ", "ð": "đ", "ς": "σ", "ı": "i"}
_MARKS = str.maketrans("‘’ʼ´`‐‑", "'''''--")
_LATIN_BASE = re.compile(r"LATIN SMALL LETTER ([A-Z]) WITH")
_LETTER = re.compile("|".join([*_TWO_LETTERS.values(), "."]))
# Accents, Hebrew and Arabic vowel points, and characters that cannot be seen.
_IGNORED = re.compile(r"[\u0300-\u036f\u05b0-\u05c7\u064b-\u0652\u00ad\u200b-\u200f\u2060]")
# Scripts without capitals run words together or join prefixes to them, so only these letters make an edge.
_CASED = r"[a-zß-öø-\u024f\u0300-\u058f\u1e00-\u1fff]"
_BETWEEN_WORDS = r"[\s._'-]{0,4}"
# "Annas" is Anna's, but "does" is not Doe's.
_OWN_S = r"(?<=\w\w\w)(?<!\bthi)(?<!\bdoe)(?<!\bles)(?<!\bnew)s"


def split_names(typed: Iterable[str]) -> list[str]:
    """Each name once, without the quotation marks, numbers and "and" around it."""
    text = unicodedata.normalize("NFC", ",".join(typed).translate(_MARKS))
    text = "".join(letter if _is_in_names(letter) else "," for letter in _POSSESSIVE.sub("", text))
    entries = (entry for listed in text.split(",") for entry in _JOINERS.split(listed))
    names: dict[str, str] = {}
    for entry in entries:
        name = " ".join(entry.split()).strip(" .'_@-")
        if any(map(str.isalnum, name)):
            names.setdefault(name.lower(), name)
    return list(names.values())


class NameFinder:
    def __init__(self, typed: Iterable[str]) -> None:
        forms = {name: _forms(name) for name in split_names(typed)}
        self.names = list(forms)
        self._forms = forms
        self._any = _compile({form for each in forms.values() for form in each})

    def spans(self, text: str) -> Iterator[Span]:
        """In order, with no overlaps."""
        if self.names:
            yield from (match.span() for match in self._any.finditer(_fold(text)))

    def names_in(self, passage: str) -> list[str]:
        """Which of the names a passage from `spans` stands for."""
        folded = _fold(passage)
        return [name for name, forms in self._forms.items() if _compile(forms).search(folded)]


def plain_letters(text: str) -> str:
    """The same for most spellings of one name."""
    letters = (_TWO_LETTERS.get(letter, letter)[0] for letter in _fold(text).replace("ß", "ss"))
    return "".join(filter(str.isalnum, letters))


@cache
def name_words(*lists: str) -> frozenset[str]:
    return frozenset(word for each in lists for word in word_lists(ENGLISH, "names")[each].split())


def _is_in_names(letter: str) -> bool:
    kind = unicodedata.category(letter)
    return kind[0] in "LMN" or kind in ("Zs", "Cf") or letter in ".'_@-"


def _forms(name: str) -> set[str]:
    """Someone listed by their full name is mostly called by one part of it, though never "de" or "J."."""
    words = [word.strip("'") for word in re.split(r"[\s._@-]+", name)]
    particles, descriptions = name_words("particles"), name_words("titles", "relations", "asides")
    if name.islower() and words[0] in name_words("given-too"):
        particles -= {words[0]}
    parts = [word for word in words if word not in particles and word.lower() not in descriptions]
    chosen = [name, *(part for part in parts if len(part) > 1 and not part.isdecimal())]
    chosen += [f"{part[0]}'{part[1:]}" for part in parts if _LOST_APOSTROPHE.match(part)]
    return {_IGNORED.sub("", _fold(form)) for form in chosen}


def _compile(forms: set[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(_pattern, sorted(forms, key=lambda form: (-len(form), form)))))


def _pattern(form: str) -> str:
    words = re.split(r"[\s._'-]+", form)
    body = _BETWEEN_WORDS.join("".join(map(_spellings, _LETTER.findall(word))) for word in words)
    before = f"(?<!{_CASED})" if form[0].islower() else ""
    after = rf"(?=(?:{_OWN_S})?(?!{_CASED}))(?!'t\b)" if form[-1].islower() else ""
    return before + body + after


@cache
def _spellings(typed: str) -> str:
    """For one letter, or for two that may stand for one."""
    ways = ["".join(map(_spellings, typed))] if len(typed) > 1 else [re.escape(typed)]
    for letter, pair in _TWO_LETTERS.items():
        if typed == pair:
            ways += [letter, _DECOMPOSED.get(letter, letter)]
        elif typed == letter:
            ways += [pair, pair[0]]
        elif typed == pair[0] and letter != "ß":
            ways.append(letter)
    # A doubled letter is not tried both ways, which for a run of them would take exponential time.
    group = "(?>" if typed in ("å", "ß") else "(?:"
    return f"{group}{'|'.join(dict.fromkeys(ways))}){_IGNORED.pattern}*+"


def _fold(text: str) -> str:
    """Lower case without accents, one character for one, so that offsets hold."""
    return text.lower().replace("`", "'") if text.isascii() else "".join(map(_fold_letter, text))


@cache
def _fold_letter(letter: str) -> str:
    lower = letter.translate(_MARKS).lower()[0]
    if (alike := _ALIKE.get(lower, lower)) in _TWO_LETTERS:
        return alike
    if base := _LATIN_BASE.match(unicodedata.name(alike, "")):
        return base[1].lower()
    parts = unicodedata.normalize("NFKD", alike)
    return parts[0] if all(map(_IGNORED.match, parts[1:])) else alike
