"""Finds the files of a corpus, and says whose each one is."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ...models import InputError
from .store import STORE


class InputFile(NamedTuple):
    path: Path
    # Relative to the corpus, so that a run can resume after the corpus has moved.
    name: str
    participant: str

    def size(self) -> int:
        try:
            return self.path.stat().st_size
        except OSError:
            return 0


class Corpus:
    """Each entry directly inside a given folder, be it a file or a folder, is one participant."""

    def __init__(self, paths: Sequence[Path]) -> None:
        if missing := [path for path in paths if not path.exists()]:
            raise InputError(f"Could not find {missing[0]}.", "unreadable")
        # Not `resolve`: a link keeps its own name.
        given = {Path(os.path.abspath(path)) for path in paths}  # noqa: PTH100
        self.roots = sorted(path for path in given if given.isdisjoint(path.parents))
        self._base = Path(os.path.commonpath([root.parent for root in self.roots]))

    def __iter__(self) -> Iterator[InputFile]:
        visited: set[Path] = set()
        for root in self.roots:
            for path in _walk(root, visited):
                owner = root.joinpath(*path.relative_to(root).parts[:1])
                yield InputFile(path, self._name(path), self._name(owner))

    def _name(self, path: Path) -> str:
        return os.fsencode(path.relative_to(self._base).as_posix()).decode(errors="backslashreplace")


def _walk(path: Path, visited: set[Path]) -> Iterator[Path]:
    try:
        names = sorted(os.listdir(path))  # noqa: PTH208
    except OSError:
        # A file, or a folder that cannot be listed. Reading it will say which.
        yield path
        return
    if STORE in names or (real := path.resolve()) in visited:
        return
    visited.add(real)
    for name in names:
        if not name.startswith(".") and name != "__MACOSX":
            yield from _walk(path / name, visited)
