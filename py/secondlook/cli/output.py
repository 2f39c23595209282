"""Writes a report in the format that was asked for."""

import sys
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from ..models import Report
from ..pipeline import Settings
from ..text.controls import escaped_in_json
from ..wording import t

if TYPE_CHECKING:
    from ..report.view import View

_WIDEST = 100


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        choices=["text", "json", "html", "summary"],
        default="text",
        help=t("summary is a page for a clinician, as plain text"),
    )
    parser.add_argument(
        "--show-hidden",
        action="store_true",
        help=t("show replies that may go along with harm"),
    )


def write(report: Report, settings: Settings, args: Namespace) -> None:
    # Bytes, so that the output is UTF-8 whatever the terminal's encoding, and is held in memory only once.
    if args.format == "json":
        sys.stdout.buffer.write(escaped_in_json(report.__pydantic_serializer__.to_json(report)))
        sys.stdout.buffer.write(b"\n")
        return
    from ..models.work import Work
    from ..report.view import View

    work = Work(print_hidden_passages=args.show_hidden, print_proposals=True)
    view = View(report, settings.codes, settings.zone, work, reveal_all=args.show_hidden)
    text = _text(view) if args.format == "text" else _for_someone_else(view, args.format)
    sys.stdout.buffer.write(text.encode(errors="replace"))


def _for_someone_else(view: "View", format: str) -> str:
    from ..report.clinician import as_text, clinicians_page
    from ..report.printable import document
    from ..report.terminal import crisis_message

    # The file is for someone else. Help is for whoever is at the keyboard.
    if message := crisis_message(view.report):
        print(message, file=sys.stderr)
    return document(view) if format == "html" else as_text(clinicians_page(view))


def _text(view: "View") -> str:
    from rich.console import Console

    from ..report.terminal import lines

    console = Console(highlight=False)
    colour = bool(console.color_system) and not console.no_color
    width = max(20, min(console.width, _WIDEST))
    with console.capture() as capture:
        for indent, line in lines(view, colour=colour):
            # Piped text is not wrapped, so that a quote can be searched for.
            for row in line.wrap(console, width - indent) if console.is_terminal else [line]:
                console.print(" " * indent, row, sep="", soft_wrap=True)
    return capture.get()
