"""Finds the files of a corpus, and says whose each one is."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ...folders import is_left_shut, is_second_copy, walk
from ...models import InputError
from ...wording import t
from .store import STORE


class InputFile(NamedTuple):
    path: Path
    # Relative to the corpus, so that a run can resume after the corpus has moved.
    name: str
    participant: str
    # Media, an upload or account details in an unpacked export, which would not be opened in its zip either.
    left_shut: bool

    def size(self) -> int:
        try:
            return self.path.stat().st_size
        except OSError:
            return 0


class Corpus:
    """Each entry directly inside a given folder, be it a file or a folder, is one participant."""

    def __init__(self, paths: Sequence[Path]) -> None:
        if missing := [path for path in paths if not path.exists()]:
            raise InputError(t("Could not find {missing}.", missing=missing[0]), "unreadable")
        # Not `resolve`: a link keeps its own name.
        given = {Path(os.path.abspath(path)) for path in paths}  # noqa: PTH100
        self.roots = sorted(path for path in given if given.isdisjoint(path.parents))
        self._base = Path(os.path.commonpath([root.parent for root in self.roots]))

    def __iter__(self) -> Iterator[InputFile]:
        visited: set[Path] = set()
        for root in self.roots:
            for path, export in walk(root, visited, shunned=STORE):
                whose = export if export and is_second_copy(path, export) else path
                owner = root.joinpath(*whose.relative_to(root).parts[:1])
                shut = export is not None and is_left_shut(path, export)
                yield InputFile(path, self._name(path), self._name(owner), shut)

    def _name(self, path: Path) -> str:
        return os.fsencode(path.relative_to(self._base).as_posix()).decode(errors="backslashreplace")
