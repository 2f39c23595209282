"""Calibration: the one place where any reader's candidates become findings."""

from collections import Counter
from collections.abc import Iterable

from ..codebook import Codes
from ..models import Candidate, ConversationReport, Finding
from .confidence import calibrated, confidence_word
from .merge import merge
from .verify import Rejected, locate

__all__ = ["add_candidates", "calibrated", "confidence_word"]


def add_candidates(
    conversation: ConversationReport,
    candidates: Iterable[Candidate],
    codes: Codes,
    *,
    include_uncertain: bool = False,
) -> None:
    """Verify and calibrate candidates, and merge them with the conversation's findings."""
    findings = list(conversation.findings)
    dropped = Counter(conversation.dropped)
    for candidate in candidates:
        try:
            start, end = locate(candidate, conversation.turns, codes)
        except Rejected as rejection:
            dropped[rejection.reason] += 1
            continue
        code = codes[candidate.code]
        word = confidence_word(calibrated(candidate, code), code)
        if word == "uncertain" and not include_uncertain:
            continue
        findings.append(
            Finding(
                code=code.id,
                turn=candidate.turn,
                start=start,
                end=end,
                quote=conversation.turns[candidate.turn].text[start:end],
                confidence=word,
                reasoning=candidate.reasoning,
                readers=[candidate.reader],
            )
        )
    conversation.findings = merge(findings, codes)
    conversation.dropped = dict(dropped)
