"""Builds and serves the static site."""

from pathlib import Path

PACKAGE = Path(__file__).parent.parent


def sources() -> Path:
    """The folder that holds `index.html`, `js/` and `docs/`: in an installed package, or the checkout."""
    packaged = Path(__file__).parent / "sources"
    return packaged if packaged.is_dir() else PACKAGE.parent.parent
