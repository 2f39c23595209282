"""Opens and writes the workbench's files."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

from ..models import InputError
from ..models.research import GoldRow
from ..wording import t
from .gold import read_gold


def require_extra(module: str, extra: str, purpose: str) -> None:
    if find_spec(module) is None:
        raise InputError(
            t("{purpose} needs the {extra} extra: pip install '.[{extra}]'.", purpose=purpose, extra=extra),
            "missing-extra",
        )


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as stream:
            yield stream
    except OSError as error:
        raise InputError(
            t("Could not read {path}: {reason}.", path=path, reason=error.strerror or error), "unreadable"
        ) from None


def require_writable(path: Path, *, appending: bool = False) -> None:
    """For use before long or paid work. It leaves nothing behind."""
    _refuse_folder(path)
    try:
        if appending and path.exists():
            path.open("ab").close()
        else:
            TemporaryFile(dir=next(filter(os.path.lexists, path.absolute().parents))).close()
    except OSError as error:
        raise _unwritable(path, error) from None


def _refuse_folder(path: Path) -> None:
    if path.is_dir():
        raise InputError(t("Could not write {path}: it is a folder.", path=path), "unwritable")


def _unwritable(path: Path, error: OSError) -> InputError:
    return InputError(
        t("Could not write {path}: {reason}.", path=path, reason=error.strerror or error), "unwritable"
    )


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to. It takes the place of `path` only when whole, so nobody sees half a file."""
    _refuse_folder(path)
    draft = path.with_name(f".{path.name}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield draft
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise _unwritable(path, error) from None


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_bytes(text.encode())


def refuse_overwriting(output: Path, inputs: Iterable[Path]) -> None:
    if os.path.realpath(output) in map(os.path.realpath, inputs):
        raise InputError(t("{output} is also an input. Write to another file.", output=output))


def load_gold(path: Path) -> dict[int, GoldRow]:
    with opened(path) as lines:
        return read_gold(lines, str(path))


def write_gold(path: Path, rows: Iterable[GoldRow]) -> None:
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        file.writelines(f"{row.model_dump_json(exclude_none=True)}\n" for row in rows)
