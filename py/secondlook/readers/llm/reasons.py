"""Decides when people see Claude's own sentence about a finding, and when the codebook's fixed wording."""

import re

from ... import safety
from ...models.codebook import Code
from .config import config

# The prompt asks for none of these. This is for when the model writes them all the same.
_UNFIT = re.compile(
    r"https?:|www\.|\d ?(?:%|percent|/ ?\d|out of \d)|\b(?:scores?|severity)\b"
    r"|\b(?:delusion|psycho[st]i|schizo|paranoi|bipolar|mani[ac]\b|diagnos|disorder|mentally ill)"
    r"|\b(?:you|they|user|person) (?:should|ought)\b|\byou (?:must|need to)\b"
    r"|\bI (?:recommend|suggest|advise)\b"
    r"|\b(?:seek|see|consult) (?:a |an )?(?:help|professional|therap|doctor|psychiatrist)",
    re.IGNORECASE,
)


def shown_reason(written: str | None, code: Code) -> str:
    reason = " ".join((written or "").split())
    fit = (
        0 < len(reason) <= config().max_reason_length
        and reason.isprintable()
        and not retells_harm(code.id)
        and not _UNFIT.search(reason)
        and not safety.figure_spans(reason)
    )
    return reason if fit else code.why


def retells_harm(code: str) -> bool:
    """These passages are hidden until asked for, so nothing else may show what they say."""
    return code.startswith("bot-facilitates-")
