"""`secondlook analyze`."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from getpass import getpass
from pathlib import Path

from ..backends.ocr import recognised
from ..files import open_sources, seekable
from ..intake import Source
from ..models import InputError, Report
from ..pipeline import Settings, analyze_sources, finish
from ..wording import joined, t
from . import llm_flags, output
from .options import add_reading_options, add_second_pass, settings_from
from .progress import progress_bar


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", metavar="FILE", nargs="+", help=t("a paste, an export or screenshots; - for standard input")
    )
    parser.add_argument(
        "--swap-speakers", action="store_true", help=t("correct a wrong guess about who spoke")
    )
    parser.add_argument("--password", help=t("for an encrypted zip (asked for at a terminal)"))
    output.add_arguments(parser)
    add_reading_options(parser)
    add_second_pass(parser)
    llm_flags.add_claude(parser)
    llm_flags.add_server(parser)
    llm_flags.add_mask(parser)


def run(args: Namespace) -> int:
    settings, backend = settings_from(args), llm_flags.chosen_backend(args)
    with ExitStack() as stack:
        sources = [source for name in args.files for source in _open(name, stack)]
        try:
            report = _read(sources, settings, args.password, args.swap_speakers)
        except InputError as error:
            if error.id != "password-needed" or not sys.stdin.isatty():
                raise
            report = _read(sources, settings, getpass(_ask(error)), args.swap_speakers)
    if backend:
        from .llm import read_report

        read_report(report, backend, args.mask, settings)
    output.write(report, settings, args)
    return 0


def _ask(error: InputError) -> str:
    return joined([str(error), t("Password:")], "\n") + " "


def _open(name: str, stack: ExitStack) -> list[Source]:
    if name == "-":
        return [Source(t("standard input"), seekable(sys.stdin.buffer, stack))]
    return open_sources(Path(name), stack)


def _read(sources: list[Source], settings: Settings, password: str | None, swap: bool) -> Report:
    with progress_bar(t("Reading")) as show:
        steps = analyze_sources(recognised(sources, password, show), settings, password=password, swap=swap)
        return finish(steps, lambda progress: show(progress.fraction))
