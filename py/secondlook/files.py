"""Opens files and streams for the stages, which do no I/O themselves."""

from contextlib import ExitStack
from io import BytesIO
from pathlib import Path
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import BinaryIO, cast

from .intake import Source
from .models import InputError
from .wording import t

_KEPT_IN_MEMORY = 256 * 1024 * 1024


def open_source(path: Path, stack: ExitStack) -> Source:
    try:
        stream = stack.enter_context(path.open("rb"))
    except OSError as error:
        raise InputError(
            t("Could not open {path}: {reason}.", path=path, reason=str(error.strerror)), "unreadable"
        ) from None
    return Source(path.name, seekable(stream, stack))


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
