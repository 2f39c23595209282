"""The library's entry point: opens what it is given and runs the pipeline."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from io import BytesIO, TextIOBase
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from .backends.ocr import recognised
from .codebook import load_codes
from .device import device_readers
from .files import open_sources, seekable, text_source
from .intake import Source
from .models import Report
from .pipeline import Settings, analyze_sources, finish
from .wording import t
from .zones import find_zone

Content = str | bytes | BinaryIO | TextIOBase | Sequence[Mapping[str, object]] | Mapping[str, object]
Input = Content | PathLike[str]


def analyze(
    source: Input,
    *,
    rules_only: bool = False,
    include_uncertain: bool = False,
    swap_speakers: bool = False,
    zone: str | None = None,
    password: str | None = None,
    codebooks: Iterable[str | PathLike[str]] = (),
) -> Report:
    """Read a conversation or an export on this machine and return its report.

    A `str` is the conversation itself; name a file or folder with a `Path`. Bytes, an open file and a list of
    `{"role", "content"}` messages also work. Raises `InputError` if the input holds no chat or is refused.
    """
    settings = Settings(
        codes=load_codes(*map(Path, codebooks)),
        readers=device_readers(rules_only=rules_only),
        include_uncertain=include_uncertain,
        zone=find_zone(zone),
    )
    with ExitStack() as stack:
        sources = recognised(_open(source, stack), password)
        return finish(analyze_sources(sources, settings, password=password, swap=swap_speakers))


def _open(source: Input, stack: ExitStack) -> list[Source]:
    return open_sources(Path(source), stack) if isinstance(source, PathLike) else [_given(source, stack)]


def _given(source: Content, stack: ExitStack) -> Source:
    if isinstance(source, TextIOBase):
        source = source.read()
    if isinstance(source, str):
        return text_source(source)
    if isinstance(source, bytes):
        return Source(t("the input"), BytesIO(source))
    if isinstance(source, Sequence | Mapping):
        return Source(t("the messages"), BytesIO(json.dumps(source, default=str).encode()))
    return Source(t("the input"), seekable(source, stack))
