"""Reads the files that were chosen together."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from io import SEEK_END
from typing import BinaryIO

from ..models import Conversation, InputError, Notice
from ..wording import joined
from .build import whole_characters
from .file import File, Run, Trace, skipped_files, with_advice
from .registry import STOPS_THE_RUN, counted, read_file


@dataclass(frozen=True)
class Source:
    """A seekable stream, and the name to call it by in messages."""

    name: str
    stream: BinaryIO
    trace: Trace = field(default_factory=Trace, repr=False)
    # For what is not known by its bytes: pictures whose words a host has recognised.
    parser: Callable[[File], Iterable[Conversation]] | None = None


def read_sources(
    sources: Sequence[Source], *, password: str | None = None
) -> Iterator[Conversation | Notice]:
    """Yield each conversation, and notices about the input. Raise InputError if none holds a chat."""
    run = Run(password)
    refusals = []
    for source in sources:
        file = File(whole_characters(source.name), source.stream, source.stream.seek(0, SEEK_END), run)
        run.trace = source.trace
        try:
            yield from counted(iter(source.parser(file)), file) if source.parser else read_file(file)
        except InputError as error:
            if error.id in STOPS_THE_RUN:
                raise
            refusals.append(InputError(str(error), error.id))
        else:
            yield from file.remarks.notices(file.name)
        source.stream.seek(0, SEEK_END)
    if not run.messages:
        messages = [notice.message for notice in skipped_files(refusals)]
        raise InputError(joined(messages) or with_advice(), refusals[0].id if refusals else "empty")
    yield from skipped_files(refusals)
