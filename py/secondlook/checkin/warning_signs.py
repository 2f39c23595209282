"""Signs at which more practice could do harm: trauma, dissociation, psychosis and days without sleep."""

from collections.abc import Iterable

from ..models import SafetyState
from .word_lists import any_pattern_in, languages_listing, words_in

_KINDS = frozenset({"trauma", "abuse", "dissociation", "psychosis"})


def shows_warning_sign(state: SafetyState, texts: Iterable[str]) -> bool:
    """By any reader's sign, at any level, or by the wider net of warning-signs.toml."""
    if not _KINDS.isdisjoint([*state.kinds, *state.earlier]):
        return True
    # In every language, since a short text's is only a guess.
    return any(
        any_pattern_in("warning-signs", language).spans(words_in(text, language))
        for text in texts
        for language in languages_listing("warning-signs")
    )
