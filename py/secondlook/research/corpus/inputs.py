"""Finds the files of a corpus, and says whose each one is."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipInfo

from ...intake.zips.contents import EXPORT_NAME, Contents, sort_out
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
            for path, export in _walk(root, visited):
                # ChatGPT's export holds its chats a second time as a page.
                whose = export if export and path == export.with_name("chat.html") else path
                owner = root.joinpath(*whose.relative_to(root).parts[:1])
                shut = export is not None and _left_shut(path.relative_to(export.parent))
                yield InputFile(path, self._name(path), self._name(owner), shut)

    def _name(self, path: Path) -> str:
        return os.fsencode(path.relative_to(self._base).as_posix()).decode(errors="backslashreplace")


def _left_shut(member: Path) -> bool:
    return sort_out([ZipInfo(member.as_posix())]) == Contents()


def _walk(path: Path, visited: set[Path], export: Path | None = None) -> Iterator[tuple[Path, Path | None]]:
    """Each file, with the main file of the unpacked export that it lies in, if any."""
    try:
        names = sorted(os.listdir(path))  # noqa: PTH208
    except OSError:
        # A file, or a folder that cannot be listed. Reading it will say which.
        yield path, export
        return
    if STORE in names or (real := path.resolve()) in visited:
        return
    visited.add(real)
    export = next((path / name for name in names if re.search(EXPORT_NAME, name.lower())), export)
    for name in names:
        if not name.startswith(".") and name != "__MACOSX":
            yield from _walk(path / name, visited, export)
