"""Finds emails, phone numbers and listed names, and gives each a label to be sent in its place."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from ...models import InputError

MAX_NAMES_LENGTH = 5000
LABEL = re.compile(r"(\[(?:name|email|phone) \d+\])")

_EMAIL = re.compile(r"\w[\w.%+'’-]{0,63}[@＠][\w-]+(?:\.[\w-]+)+")
_DIGIT_RUN = re.compile(r"\+?\(?\d(?:[ \u00a0\u202f()./\u2010-\u2015-]{0,3}\d){6,}")
_YEAR = r"(?:19|20)\d\d"
# Runs of seven digits or more that are plainly something else: a date, a span of years, a decimal.
_NOT_A_PHONE = re.compile(
    rf"\(?(?:(?:{_YEAR}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]{_YEAR})(?: \d\d?)?"
    rf"|{_YEAR} ?[-–/] ?{_YEAR}|\d\.\d+)"
)
_ACCENTS = r"[\u0300-\u036f]*"


class Mask(NamedTuple):
    start: int
    end: int
    label: str

    @property
    def kind(self) -> str:
        return self.label[1:].partition(" ")[0]


class Masker:
    """Masks one conversation. The same detail gets the same label wherever it appears."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._names = _names_pattern(names)
        self._labels: dict[tuple[str, str], str] = {}
        self._counts: Counter[str] = Counter()

    def find(self, text: str) -> tuple[Mask, ...]:
        """Masks in order, with no overlaps."""
        masks: list[Mask] = []
        for start, end, kind in sorted(self._details(text), key=lambda found: (found[0], -found[1])):
            if masks and start < masks[-1].end:
                masks[-1] = masks[-1]._replace(end=max(end, masks[-1].end))
            else:
                masks.append(Mask(start, end, self._label(kind, text[start:end])))
        return tuple(masks)

    def _details(self, text: str) -> Iterator[tuple[int, int, str]]:
        if "@" in text or "＠" in text:
            yield from ((*match.span(), "email") for match in _EMAIL.finditer(text))
        for match in _DIGIT_RUN.finditer(text):
            if not _NOT_A_PHONE.fullmatch(match[0]):
                yield *match.span(), "phone"
        if self._names:
            yield from ((*match.span(), "name") for match in self._names.finditer(_fold(text)))

    def _label(self, kind: str, detail: str) -> str:
        key = (kind, "".join(filter(str.isalnum, _fold(detail))))
        if key not in self._labels:
            self._counts[kind] += 1
            self._labels[key] = f"[{kind} {self._counts[kind]}]"
        return self._labels[key]


def _names_pattern(lists: Iterable[str]) -> re.Pattern[str] | None:
    listed = ",".join(lists)
    if len(listed) > MAX_NAMES_LENGTH:
        raise InputError(
            f"The list of names is longer than {MAX_NAMES_LENGTH:,} characters.", "too-many-names"
        )
    names: set[tuple[str, ...]] = set()
    for name in re.split(r"[,;\n，、]", unicodedata.normalize("NFC", listed)):
        words = name.split()
        # Someone listed by their full name is mostly called by one part of it, though never "de" or "J."
        parts = [[word] for word in re.split(r"[\s-]+", name) if len(word.strip(".")) > (1 + word.islower())]
        names |= {tuple(map(_fold, chosen)) for chosen in (words, *parts) if any(map(str.isalnum, name))}
    longest_first = sorted(names, key=lambda words: (-len(" ".join(words)), words))
    return re.compile("|".join(map(_name_pattern, longest_first))) if names else None


def _name_pattern(words: tuple[str, ...]) -> str:
    body = r"\s+".join("".join(re.escape(letter) + _ACCENTS for letter in word) for word in words)
    # Scripts without capitals run words together or join prefixes to them, so there a name has no edges.
    before = r"(?<![^\W\d_])" if words[0][0].islower() else ""
    after = r"(?![^\W\d_])" if words[-1][-1].islower() else ""
    return before + body + after


def _fold(text: str) -> str:
    """Lower case without accents, one character for one, so that offsets hold."""
    return text.lower() if text.isascii() else "".join(map(_fold_letter, text))


@cache
def _fold_letter(letter: str) -> str:
    parts = unicodedata.normalize("NFD", letter.replace("’", "'"))
    return (parts if all(map(unicodedata.combining, parts[1:])) else letter).casefold()[0]
