"""The optional crisis classifier's files."""

from pathlib import Path


def second_pass_files() -> dict[str, Path]:
    """Cached files by their path in the site, all under `second-pass/`. Empty if they cannot be fetched."""
    return {}
