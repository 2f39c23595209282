"""Screenshots and scans. The host recognises the words, and everything after that happens here.

`measure` makes a picture's words into lines with boxes and colours. `conversation` drops what surrounds the
chat (`chrome`, `clutter`), joins the pictures (`order`, `overlaps`) and finds who spoke (`speakers`).
"""

from .chosen import Recognised, kinds_of, with_recognised
from .measure import measure
from .picture import Picture, Unreadable, Word, slices
from .pixels import Pixels

__all__ = [
    "Picture",
    "Pixels",
    "Recognised",
    "Unreadable",
    "Word",
    "kinds_of",
    "measure",
    "slices",
    "with_recognised",
]
