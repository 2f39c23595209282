"""`--claude`."""

from argparse import ArgumentParser, Namespace

from ..models import Report
from ..pipeline import Settings


def add_arguments(parser: ArgumentParser) -> None: ...


def apply(report: Report, settings: Settings, args: Namespace) -> None: ...
