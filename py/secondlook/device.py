"""The readers that run on this machine."""

from .readers import Reader
from .readers.learned import LearnedReader
from .readers.rules import RulesReader


def device_readers(*, rules_only: bool = False) -> tuple[Reader, ...]:
    return (RulesReader(),) if rules_only else (RulesReader(), LearnedReader())
