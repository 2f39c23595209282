"""`--claude`: a deeper read with the user's own key."""

import sys
from argparse import ArgumentParser, Namespace

from ..models import InputError, Report
from ..pipeline import Settings


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--claude",
        action="store_true",
        help="also send the text to Anthropic's Claude (needs ANTHROPIC_API_KEY)",
    )
    parser.add_argument(
        "--mask",
        metavar="NAMES",
        action="append",
        default=[],
        help="names to hide from Claude, with commas between; emails and phone numbers always are",
    )


def check_arguments(args: Namespace) -> None:
    if args.mask and not args.claude:
        raise InputError("--mask hides names from Claude, so it needs --claude.")


def apply(report: Report, settings: Settings, args: Namespace) -> None:
    check_arguments(args)
    if args.claude:
        # Imported here, so that a read without Claude starts no slower.
        from .claude_run import read_report

        read_report(report, settings, args.mask, lambda line: print(line, file=sys.stderr))
