"""How a conversation is known again in another file."""

from collections.abc import Iterable
from hashlib import sha256

from ..models import Turn

# A title survives every format and every stage, so it carries the mark.
SYNTHETIC_MARK = "[synthetic]"


def fingerprint(turns: Iterable[Turn]) -> str:
    """Equal for the same speakers and words, whichever file or format they came from."""
    digest = sha256()
    for turn in turns:
        digest.update(f"{turn.role} {len(turn.text)} {turn.text}".encode(errors="replace"))
    return digest.hexdigest()[:20]


def is_synthetic(title: str | None) -> bool:
    return (title or "").startswith(SYNTHETIC_MARK)
