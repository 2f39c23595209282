"""Signs at which more practice could do harm: trauma, dissociation, psychosis and days without sleep."""

from collections.abc import Iterable

from ..models import SafetyState
from ..text.folding import fold_words
from .word_lists import any_pattern_in

_KINDS = frozenset({"trauma", "abuse", "dissociation", "psychosis"})


def shows_warning_sign(state: SafetyState, texts: Iterable[str]) -> bool:
    """By any reader's sign, at any level, or by the wider net of warning-signs.toml."""
    if not _KINDS.isdisjoint([*state.kinds, *state.earlier]):
        return True
    return any(any_pattern_in("warning-signs").spans(fold_words(text)) for text in texts)
