"""How well supported a finding is. This only orders findings, and is never shown."""

from ..calibration.confidence import RANK
from ..codebook import Codes
from ..models import Finding

# A finding with this much support is a clear match. One with less is tentative.
CLEAR = 2


def support(finding: Finding, codes: Codes) -> int:
    if finding.confidence == "uncertain":
        return 0
    # Some patterns can never be more than "low", so each is held to its own ceiling.
    enough = min(RANK["medium"], RANK[codes[finding.code].ceiling])
    return 1 + sum((RANK[finding.confidence] >= enough, len(finding.readers) > 1, finding.corroborated))
