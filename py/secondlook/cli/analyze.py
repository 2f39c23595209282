"""`secondlook analyze`."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from getpass import getpass
from pathlib import Path

from ..files import open_source, seekable
from ..intake import Source
from ..models import InputError, Report
from ..pipeline import Settings, analyze_sources, finish
from ..wording import joined, t
from . import claude_read, output, second_pass
from .options import add_reading_options, settings_from
from .progress import progress_bar


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", metavar="FILE", nargs="+", help=t("a paste or an export; - for standard input")
    )
    parser.add_argument(
        "--swap-speakers", action="store_true", help=t("correct a wrong guess about who spoke")
    )
    parser.add_argument("--password", help=t("for an encrypted zip (asked for at a terminal)"))
    output.add_arguments(parser)
    add_reading_options(parser)
    second_pass.add_arguments(parser)
    claude_read.add_arguments(parser)


def run(args: Namespace) -> int:
    settings = settings_from(args)
    with ExitStack() as stack:
        sources = [_open(name, stack) for name in args.files]
        try:
            report = _read(sources, settings, args.password, args.swap_speakers)
        except InputError as error:
            if error.id != "password-needed" or not sys.stdin.isatty():
                raise
            report = _read(sources, settings, getpass(_ask(error)), args.swap_speakers)
    second_pass.apply(report, args)
    claude_read.apply(report, settings, args)
    output.write(report, settings, args)
    return 0


def _ask(error: InputError) -> str:
    return joined([str(error), t("Password:")], "\n") + " "


def _open(name: str, stack: ExitStack) -> Source:
    if name == "-":
        return Source(t("standard input"), seekable(sys.stdin.buffer, stack))
    return open_source(Path(name), stack)


def _read(sources: list[Source], settings: Settings, password: str | None, swap: bool) -> Report:
    with progress_bar(t("Reading")) as show:
        steps = analyze_sources(sources, settings, password=password, swap=swap)
        return finish(steps, lambda progress: show(progress.fraction))
