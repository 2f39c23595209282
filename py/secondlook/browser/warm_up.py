"""Loads, ahead of the person's first read, what that read would otherwise wait for."""

import gc
from collections.abc import Iterable
from importlib import import_module

from ..codebook import load_codes
from ..library import analyze
from ..models import Model

_GREETING = "User: Hello there.\n\nAssistant: Hello. What is on your mind?"
_FIRST_HANDLERS = ("reading", "results", "safety")


def for_first_read() -> None:
    for name in _FIRST_HANDLERS:
        import_module(f"{__package__}.{name}")
    # As on the command line: a read makes many small objects and no cycles.
    gc.set_threshold(100_000)
    analyze(_GREETING, rules_only=True)


def for_snapshot() -> None:
    """Also compile every rule, by reading the codebook's own examples, and build every model."""
    import_module(f"{__package__}.host")
    for_first_read()
    messages = [
        {"role": code.scope, "content": example}
        for code in load_codes().values()
        for rule in code.rules
        for example in rule.matches
        if isinstance(example, str)
    ]
    analyze(messages, rules_only=True).model_dump_json()
    for model in _descendants(Model):
        model.model_rebuild()
    gc.collect()
    gc.freeze()


def _descendants(model: type[Model]) -> Iterable[type[Model]]:
    for child in model.__subclasses__():
        yield child
        yield from _descendants(child)
