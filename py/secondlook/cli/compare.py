"""`secondlook compare`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from ..models.research import GoldRow
from ..research import versions
from ..research.comparing import compare
from ..research.files import load_gold
from ..research.gold import apart
from ..research.printing import SYNTHETIC, figure, show, show_json, table
from ..research.scoring import Figures
from .eval import add_gold_options, list_rows, read_with


def add_arguments(parser: ArgumentParser) -> None:
    add_gold_options(parser)
    parser.add_argument("before", metavar="BEFORE", help=versions.HELP)
    parser.add_argument("after", metavar="AFTER", help="another of the same")


def run(args: Namespace) -> int:
    gold = load_gold(args.gold)
    found = read_with([args.before, args.after], gold, args)
    before, after = found[args.before], found[args.after]

    def scored(synthetic: bool) -> Figures:
        return compare(*apart(gold, before, synthetic=synthetic), apart(gold, after, synthetic=synthetic)[1])

    real, synthetic = scored(False), scored(True)
    if args.format == "json":
        show_json(real | ({"synthetic": synthetic} if synthetic["codes"] else {}))
        return 0
    lines = [*_text(real, gold, args)] if real["codes"] else []
    show([*lines, *(["", SYNTHETIC, *_text(synthetic, gold, args)] if synthetic["codes"] else [])])
    return 0


def _text(result: Figures, gold: dict[int, GoldRow], args: Namespace) -> Iterator[str]:
    changes = ["f1", "precision", "recall"]
    yield from table(
        f"From {args.before} to {args.after}, by message (paired 95% bootstrap intervals)",
        ["code", "f1 before", "f1 after", *(f"change in {name}" for name in changes)],
        (
            [
                *(code, figure(f["before"]["f1"]), figure(f["after"]["f1"])),
                *(figure(f["difference"][name], f["intervals"][name], "+.2f") for name in changes),
            ]
            for code, f in [*result["codes"].items(), ("all codes pooled", result["pooled"])]
            if f["before"]["f1"] is not None or f["after"]["f1"] is not None
        ),
    )
    gained, lost = f"Gained: only {args.after} is right", f"Lost: only {args.before} is right"
    yield from list_rows(gained, result["gained"], ("false alarm gone", "now found"), gold, args.quotes)
    yield from list_rows(lost, result["lost"], ("new false alarm", "now missed"), gold, args.quotes)
