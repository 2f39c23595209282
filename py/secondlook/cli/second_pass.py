"""`--second-pass`."""

from argparse import ArgumentParser, Namespace

from ..models import Report


def add_arguments(parser: ArgumentParser) -> None: ...


def apply(report: Report, args: Namespace) -> None: ...
