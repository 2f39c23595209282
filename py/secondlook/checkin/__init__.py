"""The check-in: one note, several hypotheses, and a reply that only mirrors.

`packs` loads the knowledge; `evidence`, `resemblance` and `claude` propose; `hypotheses` calibrates;
`strategy` decides, unless `warning_signs` holds it back; `phrases` and `mirror` make the reply;
`course` runs one check-in to its end.
"""

from .course import CheckIn
from .packs import BUILT_IN, load_pack

__all__ = ["BUILT_IN", "CheckIn", "load_pack"]
