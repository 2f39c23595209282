"""The one place that chooses a regex engine.

Expressions from someone else's codebook run under `regex`, which can time out. The browser has no `regex`,
and runs only our own codebooks. Those use `re` everywhere: it is quicker to import and to compile with.
"""

import re
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

TIMEOUT_SECONDS = 1.0


class RegexError(ValueError):
    """An expression that does not compile."""


class RegexTimeout(Exception):
    """An expression that ran for too long."""


@cache
def _engine_with_timeouts() -> ModuleType | None:
    try:
        return import_module("regex")
    except ImportError:
        return None


class Regex:
    def __init__(self, source: str, *, trusted: bool) -> None:
        engine = None if trusted else _engine_with_timeouts()
        self._limit: dict[str, Any] = {"timeout": TIMEOUT_SECONDS} if engine else {}
        faults = (re.error, (engine or re).error, OverflowError, RecursionError)
        try:
            # `re` goes first even so, to hold every expression to the syntax that both engines share.
            self._compiled = re.compile(source)
            if engine:
                self._compiled = engine.compile(source)
        except faults as error:
            raise RegexError(str(error)) from None

    def spans(self, text: str) -> list[tuple[int, int]]:
        # Nearly every try fails, and a search fails faster than an iterator does.
        if not self._limit and not self._compiled.search(text):
            return []
        try:
            return [match.span() for match in self._compiled.finditer(text, **self._limit)]
        except TimeoutError:
            raise RegexTimeout from None
