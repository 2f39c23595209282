"""`secondlook eval`."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..research.gold import predict, read_gold
from ..research.scoring import score
from .options import add_reading_options, settings_from


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD", type=Path)
    parser.add_argument("--format", choices=["json"], default="json")
    add_reading_options(parser)


def run(args: Namespace) -> int:
    with args.gold.open("rb") as lines:
        rows = [row for row in read_gold(lines, str(args.gold)).values() if not row.synthetic]
    print(json.dumps({"codes": score(rows, predict(rows, settings_from(args)))}))
    return 0
