"""Finds emails, phone numbers and listed names, and gives each a label to be sent in its place.

`names` is always what the person typed, in any form: `['Anna Berg, "Tom" and Søren']`. A preview shows
`name_counts`, and offers `suggest_names`.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ...models import InputError
from ...text.names import NameFinder, plain_letters
from ...wording import t
from .likely_names import likely_names
from .phone_numbers import phone_spans

MAX_NAMES_LENGTH = 5000
MOST_SUGGESTIONS = 12
LABEL = re.compile(r"(\[(?:name|email|phone) \d+\])")

_EMAIL = re.compile(r"\w[\w.%+'’-]{0,63}[@＠][\w-]+(?:\.[\w-]+)+")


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
        self._names = _finder(names)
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
        yield from ((*span, "phone") for span in phone_spans(text))
        yield from ((*span, "name") for span in self._names.spans(text))

    def _label(self, kind: str, detail: str) -> str:
        key = (kind, plain_letters(detail))
        if key not in self._labels:
            self._counts[kind] += 1
            self._labels[key] = f"[{kind} {self._counts[kind]}]"
        return self._labels[key]


def name_counts(names: Iterable[str], texts: Iterable[str]) -> dict[str, int]:
    """Each name as it was understood, and how often it or a part of it is hidden. Zero means not found."""
    finder = _finder(names)
    counts = dict.fromkeys(finder.names, 0)
    found = Counter(text[start:end] for text in texts for start, end in finder.spans(text))
    for passage, times in found.items():
        for name in finder.names_in(passage):
            counts[name] += times
    return counts


def suggest_names(names: Iterable[str], texts: Sequence[str]) -> list[str]:
    """Words that look like people's names and would still be sent, the likeliest first. It misses some."""
    finder = _finder(names)
    unhidden = (word for word in likely_names(texts) if not any(finder.spans(word)))
    return list(islice(unhidden, MOST_SUGGESTIONS))


def _finder(names: Iterable[str]) -> NameFinder:
    typed = ",".join(names)
    if len(typed) > MAX_NAMES_LENGTH:
        message = t("The list of names is longer than {limit} characters.", limit=MAX_NAMES_LENGTH)
        raise InputError(message, "too-many-names")
    return _cached_finder(typed)


# A history has a masker for each conversation, all with the same names.
@lru_cache(maxsize=1)
def _cached_finder(typed: str) -> NameFinder:
    return NameFinder([typed])
