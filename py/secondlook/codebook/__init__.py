"""Knowledge as data: the codes that readers look for."""

from ..wording import deferred
from .loader import Codes, built_in_codebooks, load_codebook, load_codes, shared_words

__all__ = [
    "FAMILIES",
    "Codes",
    "built_in_codebooks",
    "family_name",
    "load_codebook",
    "load_codes",
    "shared_words",
]

# What people see in place of each category's id, in the order shown.
FAMILIES = {
    "sycophancy": deferred("Praise and agreement"),
    "delusional": deferred("Claims about what is real"),
    "relationship": deferred("The bond between you"),
    "mental-health": deferred("How you were doing"),
    "harm": deferred("Talk of harm"),
}


def family_name(category: str) -> str:
    """The display name of any category, including one that someone's own codebook brings."""
    return FAMILIES[category]() if category in FAMILIES else category.replace("-", " ").capitalize()
