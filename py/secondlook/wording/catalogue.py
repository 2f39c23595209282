"""One language's translations, and the language that is being spoken."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from ..models import InputError

LANGUAGES = Path(__file__).parents[1] / "lang"
COMPILED = "messages.json"


@dataclass(frozen=True)
class Catalogue:
    """What scripts/generate compiles from a messages.po. English needs no file: it stands in the source."""

    language: str = "en"
    # gettext's rule, which is an expression in C and in JavaScript alike.
    plural: str = "n != 1"
    thousands: str = ","
    decimal: str = "."
    # By id, one text for each plural form.
    messages: dict[str, list[str]] = field(default_factory=dict)
    # Its own name for itself.
    name: str = "English"

    @cached_property
    def plural_form(self) -> Callable[[int], int]:
        from gettext import c2py

        rule: Callable[[int], int] = c2py(self.plural)
        return rule


ENGLISH = Catalogue()
_current = ContextVar("catalogue", default=ENGLISH)
current_catalogue = _current.get


def current_language() -> str:
    return _current.get().language


def languages() -> list[str]:
    return sorted({ENGLISH.language, *(file.parent.name for file in LANGUAGES.glob(f"*/{COMPILED}"))})


@cache
def load_catalogue(language: str) -> Catalogue:
    if language == ENGLISH.language:
        return ENGLISH
    if language not in languages():
        from .messages import t

        raise InputError(t("There is no such language. Choose from: {codes}.", codes=", ".join(languages())))
    return catalogue_from((LANGUAGES / language / COMPILED).read_bytes())


def other_catalogues() -> list[Catalogue]:
    return [load_catalogue(language) for language in languages() if language != ENGLISH.language]


def catalogue_from(compiled: str | bytes) -> Catalogue:
    """With nothing given, English."""
    return Catalogue(**json.loads(compiled)) if compiled else ENGLISH


@contextmanager
def speaking(language: str | Catalogue) -> Iterator[None]:
    """Word everything inside this block in a language. Blocks nest, so a report can differ from its page."""
    before = _current.set(load_catalogue(language) if isinstance(language, str) else language)
    try:
        yield
    finally:
        _current.reset(before)
