"""Intake: bytes in, conversations out, one at a time.

`registry` recognises a file by its first bytes and hands it to a parser in `files/`. Those unwrap it into
text for `pastes/`, or into JSON records for `exports/`; each of the two has a module per chatbot or layout.
"""

from .caution import cautions
from .sources import Source, read_sources

__all__ = ["Source", "cautions", "read_sources"]
