"""Verifies and calibrates any reader's candidates, exactly as for a transcript."""

from collections.abc import Iterable, Sequence

from ..calibration import calibrated, confidence_word
from ..calibration.verify import Rejected, locate
from ..codebook import Codes
from ..models import Candidate, Turn
from ..models.checkin import Hypothesis


def weigh(candidates: Iterable[Candidate], turns: Sequence[Turn], codes: Codes) -> list[Hypothesis]:
    """At most one hypothesis for each code, the strongest first. Uncertain ones are left out."""
    found: list[Hypothesis] = []
    for candidate in candidates:
        try:
            start, end = locate(candidate, turns, codes)
        except Rejected:
            continue
        code = codes[candidate.code]
        value = calibrated(candidate, code)
        word = confidence_word(value, code)
        if word != "uncertain":
            quote = turns[candidate.turn].text[start:end]
            found.append(
                Hypothesis(
                    code=code.id, confidence=word, reasoning=candidate.reasoning, quote=quote, value=value
                )
            )
    strongest: dict[str, Hypothesis] = {}
    for hypothesis in sorted(found, key=lambda each: (-each.value, each.code)):
        strongest.setdefault(hypothesis.code, hypothesis)
    return list(strongest.values())
