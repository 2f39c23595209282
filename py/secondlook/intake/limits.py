"""How much intake takes on. docs/reference.md states the same figures."""

import sys

from ..models import InputError
from ..wording import t

MB = 1_000_000
_IN_BROWSER = sys.platform == "emscripten"

# The report holds all text, so these two bound the memory of a whole run.
CHAT_BYTES = (400 if _IN_BROWSER else 1500) * MB
# A message costs 1 to 3 KB beyond its text. Three years of 500 a day are 550,000.
MESSAGES = 600_000 if _IN_BROWSER else 1_000_000
# What is held at once: one paste, document or JSON conversation.
PIECE_BYTES = (100 if _IN_BROWSER else 150) * MB
# Lines of a paste, or objects of a JSON conversation. Each costs far more memory than its bytes.
PIECE_PARTS = 3_000_000

ZIP_DEPTH = 4
ZIP_MEMBERS = 200_000
# Chat data packs about tenfold. Past the allowance, a far higher ratio is a zip bomb.
SWELLING = 250
SWELLING_ALLOWANCE = 50 * MB
PDF_PAGES = 10_000
# Screenshots and scans chosen together, and the size of one. Each takes seconds to recognise.
PICTURES = 2_000
PICTURE_PIXELS = 80_000_000


def too_large(name: str, excess: str) -> InputError:
    advice = (
        t("Bring it in smaller parts, or use the command line.")
        if _IN_BROWSER
        else t("Bring it in smaller parts.")
    )
    return InputError(
        t(
            "Could not read {name}: it is past the limit of {excess}. {advice}",
            name=name,
            excess=excess,
            advice=advice,
        ),
        "too-large",
    )


def piece_too_large(name: str) -> InputError:
    size = t(
        "{size} MB or {parts} parts for one conversation or document",
        size=PIECE_BYTES // MB,
        parts=PIECE_PARTS,
    )
    return too_large(name, size)
