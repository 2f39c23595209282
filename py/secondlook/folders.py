"""Finds the files in a folder, which may be an unpacked export."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipInfo

from .intake.zips.contents import EXPORT_NAME, Contents, sort_out


def chat_files(folder: Path) -> list[Path]:
    """Of an export, only what would be opened in its zip."""
    return [
        path
        for path, export in walk(folder, set())
        if not (export and (is_left_shut(path, export) or is_second_copy(path, export)))
    ]


def is_left_shut(path: Path, export: Path) -> bool:
    """Media, an upload or account details."""
    return sort_out([ZipInfo(path.relative_to(export.parent).as_posix())]) == Contents()


def is_second_copy(path: Path, export: Path) -> bool:
    """ChatGPT's export holds its chats a second time as a page."""
    return path == export.with_name("chat.html")


def walk(
    path: Path, visited: set[Path], shunned: str = "", export: Path | None = None
) -> Iterator[tuple[Path, Path | None]]:
    """Each file, with the main file of the unpacked export that it lies in, if any.

    A folder that holds a file named `shunned` is passed over.
    """
    try:
        names = sorted(os.listdir(path))  # noqa: PTH208
    except OSError:
        # A file, or a folder that cannot be listed. Reading it will say which.
        yield path, export
        return
    if shunned in names or (real := path.resolve()) in visited:
        return
    visited.add(real)
    export = next((path / name for name in names if re.search(EXPORT_NAME, name.lower())), export)
    for name in names:
        if not name.startswith(".") and name != "__MACOSX":
            yield from walk(path / name, visited, shunned, export)
