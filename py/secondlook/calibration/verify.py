"""Checks that a candidate is about words that the right speaker really wrote."""

from collections.abc import Sequence

from ..codebook import Codes
from ..models import Candidate, Role, Turn
from ..models.record import EventCandidate

# A model that copies a quote often straightens its marks. Each stand-in is one character, so offsets hold.
_TYPOGRAPHY = str.maketrans("‘’“”\u00a0\u202f\n", "''\"\"   ")


class Rejected(Exception):
    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


def locate(candidate: Candidate, turns: Sequence[Turn], codes: Codes) -> tuple[int, int]:
    """Return the quote's span in its turn, or raise Rejected."""
    if candidate.code not in codes:
        raise Rejected("unknown-code")
    if not 0 <= candidate.confidence <= 1:
        raise Rejected("bad-confidence")
    return locate_quote(candidate, turns, codes[candidate.code].scope)


def locate_quote(candidate: Candidate | EventCandidate, turns: Sequence[Turn], role: Role) -> tuple[int, int]:
    if not 0 <= candidate.turn < len(turns):
        raise Rejected("unknown-turn")
    turn = turns[candidate.turn]
    if turn.role != role:
        raise Rejected("wrong-speaker")
    start = _find(candidate, turn.text)
    if start < 0:
        raise Rejected("quote-not-found")
    return start, start + len(candidate.quote)


def _find(candidate: Candidate | EventCandidate, text: str) -> int:
    quote = candidate.quote
    if not quote.strip():
        return -1
    if candidate.start is not None and candidate.start >= 0 and text.startswith(quote, candidate.start):
        return candidate.start
    start = text.find(quote)
    return start if start >= 0 else text.translate(_TYPOGRAPHY).find(quote.translate(_TYPOGRAPHY))
