"""Knowledge as data: the codes that readers look for."""

from collections.abc import Mapping
from pathlib import Path

from ..models.codebook import Code, Codebook

Codes = Mapping[str, Code]


def load_codebook(folder: Path) -> Codebook:
    raise NotImplementedError


def load_codes(*extra_folders: Path) -> Codes:
    """The built-in codes by id, then those of any further codebooks."""
    return {}
