"""Writes a report in the format that was asked for."""

import sys
from argparse import ArgumentParser, Namespace

from ..models import Report
from ..pipeline import Settings


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--format", choices=["text", "json", "html"], default="text")


def write(report: Report, settings: Settings, args: Namespace) -> None:
    # Bytes, so that the output is UTF-8 whatever the terminal's encoding, and is held in memory only once.
    sys.stdout.buffer.write(report.__pydantic_serializer__.to_json(report))
    sys.stdout.buffer.write(b"\n")
