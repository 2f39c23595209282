"""Prints the table of docs/architecture.md."""

import os
import platform
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from functools import partial

from . import command_line, encoder, page, redaction, scale
from .table import Row
from .text import source_name

PARTS: dict[str, Callable[[], Iterator[Row]]] = {
    "quick": command_line.quick_read,
    "growth": command_line.growth,
    "full": encoder.full_read,
    "gate": encoder.gate,
    "page": page.quick_read,
    "page-full": page.full_read,
    "starts": page.starts,
    "bytes": page.downloads,
    "slow": page.slowed,
    "scale": partial(scale.rows, "rules"),
    "scale-full": partial(scale.rows, "full"),
    "redaction": redaction.rows,
}
_ON_REQUEST = ("scale-full", "redaction")


def main() -> None:
    parser = ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument(
        "--parts", nargs="+", choices=PARTS, default=[p for p in PARTS if p not in _ON_REQUEST]
    )
    parts = parser.parse_args().parts
    print(
        f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}; {source_name()}\n"
    )
    print("| Measure | Target | Measured |\n| --- | --- | --- |")
    for part in parts:
        for row in PARTS[part]():
            print(f"| {' | '.join(row)} |", flush=True)


# Dask's workers import this module again.
if __name__ == "__main__":
    main()
