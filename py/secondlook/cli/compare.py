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
from ..wording import t
from .eval import add_gold_options, list_rows, read_with


def add_arguments(parser: ArgumentParser) -> None:
    add_gold_options(parser)
    parser.add_argument("before", metavar="BEFORE", help=versions.choices())
    parser.add_argument("after", metavar="AFTER", help=t("another of the same"))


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
    show([*lines, *(["", SYNTHETIC(), *_text(synthetic, gold, args)] if synthetic["codes"] else [])])
    return 0


def table_of_changes(result: Figures, before: str, after: str) -> list[str]:
    changes = ["f1", "precision", "recall"]
    return table(
        t(
            "From {before} to {after}, by message (paired 95% bootstrap intervals)",
            before=before,
            after=after,
        ),
        [
            t("column|code"),
            t("column|f1 before"),
            t("column|f1 after"),
            *(t("column|change in {measure}", measure=name) for name in changes),
        ],
        (
            [
                *(code, figure(f["before"]["f1"]), figure(f["after"]["f1"])),
                *(figure(f["difference"][name], f["intervals"][name], "+.2f") for name in changes),
            ]
            for code, f in [*result["codes"].items(), (t("all codes pooled"), result["pooled"])]
            if f["before"]["f1"] is not None or f["after"]["f1"] is not None
        ),
    )


def _text(result: Figures, gold: dict[int, GoldRow], args: Namespace) -> Iterator[str]:
    yield from table_of_changes(result, args.before, args.after)
    gained, lost = (
        t("Gained: only {after} is right", after=args.after),
        t("Lost: only {before} is right", before=args.before),
    )
    yield from list_rows(gained, result["gained"], (t("false alarm gone"), t("now found")), gold, args.quotes)
    yield from list_rows(lost, result["lost"], (t("new false alarm"), t("now missed")), gold, args.quotes)
