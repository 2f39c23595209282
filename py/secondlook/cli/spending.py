"""`--max-cost`, without which the workbench sends nothing to Claude."""

import math
from argparse import ArgumentParser, ArgumentTypeError

NOTHING_SENT = "Nothing was sent. Add --max-cost DOLLARS to send the text to Anthropic."


def add_spending_limit(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--max-cost",
        metavar="DOLLARS",
        type=amount,
        help="the most that Claude may cost in all; without it you get an estimate, and nothing is sent",
    )


def amount(text: str) -> float:
    if not 0 <= (dollars := float(text)) < math.inf:
        raise ArgumentTypeError("must be an amount in US dollars")
    return dollars
