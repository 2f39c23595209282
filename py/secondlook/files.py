"""Opens files and streams for the stages, which do no I/O themselves."""

from contextlib import ExitStack, suppress
from io import BytesIO
from pathlib import Path
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import BinaryIO, cast

from .intake import Source, limits
from .models import InputError
from .text.controls import spelled_out
from .wording import t

_KEPT_IN_MEMORY = 256 * 1024 * 1024
_MOST_OPEN = 5000


def open_sources(path: Path, stack: ExitStack) -> list[Source]:
    """A file, or the files of a folder."""
    if not path.is_dir():
        return [open_source(path, stack)]
    from .folders import chat_files

    # A pipe or a device in the folder could keep us waiting for ever.
    paths = [each for each in chat_files(path) if each.is_file()]
    if not paths:
        raise InputError(t("There is nothing to read: {name} is empty.", name=str(path)), "empty")
    if len(paths) > _MOST_OPEN:
        raise limits.too_large(str(path), t("{most} files in a folder", most=_MOST_OPEN))
    _allow_open_files(len(paths))
    return [open_source(each, stack) for each in paths]


def _allow_open_files(count: int) -> None:
    """They all stay open while they are read, and a Mac allows only 256 unless asked."""
    with suppress(ImportError, OSError, ValueError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count + 200:
            resource.setrlimit(resource.RLIMIT_NOFILE, (count + 200, hard))


def open_source(path: Path, stack: ExitStack) -> Source:
    try:
        stream = stack.enter_context(path.open("rb"))
    except OSError as error:
        raise InputError(
            t("Could not open {path}: {reason}.", path=path, reason=str(error.strerror)), "unreadable"
        ) from None
    return Source(spelled_out(path.name), seekable(stream, stack))


def text_source(text: str) -> Source:
    return Source(t("the text"), BytesIO(text.encode(errors="replace")))


def seekable(stream: BinaryIO, stack: ExitStack) -> BinaryIO:
    """Intake looks ahead, so a pipe is copied first. Only a huge one touches the disk, in an unnamed file."""
    if stream.seekable():
        return stream
    copy = stack.enter_context(SpooledTemporaryFile(_KEPT_IN_MEMORY))  # noqa: SIM115
    copyfileobj(stream, copy)
    copy.seek(0)
    return cast(BinaryIO, copy)
