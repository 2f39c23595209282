"""Loads, ahead of the person's first read, what that read would otherwise wait for."""

import gc
from collections.abc import Iterable
from importlib import import_module

from pydantic_core import to_json

from ..codebook import load_codes
from ..library import analyze
from ..models import Model
from ..pipeline import finish
from .session import Session

_GREETING = "User: Hello there.\n\nAssistant: Hello. What is on your mind?"
_LABELS = {"user": "You said:", "assistant": "ChatGPT said:"}
_FIRST_HANDLERS = ("reading", "results", "safety")


def for_first_read() -> None:
    for name in _FIRST_HANDLERS:
        import_module(f"{__package__}.{name}")
    # As on the command line: a read makes many small objects and no cycles.
    gc.set_threshold(100_000)
    analyze(_GREETING, rules_only=True)


def for_snapshot() -> None:
    """Also compile every rule and build every model, by showing the codebook's own examples."""
    from . import host, keeping, reading, record, results, safety  # noqa: F401

    for_first_read()
    text = "\n\n".join(
        f"{_LABELS[code.scope]}\n{example}"
        for code in load_codes().values()
        for rule in code.rules
        for example in rule.matches
        if isinstance(example, str)
    )
    session = Session()
    finish(reading.read(session, [], text))
    for show in (results.overview, record.events, safety.state, keeping.status):
        to_json(show(session))
    to_json(results.findings(session, "pattern", {}))
    del session
    for model in _descendants(Model):
        model.model_rebuild()
    gc.collect()
    gc.freeze()


def _descendants(model: type[Model]) -> Iterable[type[Model]]:
    for child in model.__subclasses__():
        yield child
        yield from _descendants(child)
