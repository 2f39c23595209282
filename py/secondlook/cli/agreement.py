"""`secondlook agreement`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from ..models import InputError
from ..research.files import load_gold, opened
from ..research.identity import is_synthetic
from ..research.printing import figure, printable, show, show_json, table
from ..research.review.agreement import agreement
from ..research.review.labels import labels_of_rows
from ..research.review.log import HEAD_BYTES, is_log
from ..research.scoring import Figures
from ..wording import t
from .merge import add_log_options, files_in, join_logs


def add_arguments(parser: ArgumentParser) -> None:
    add_log_options(parser, t("review logs, folders of them, or one file of labelled rows per coder"))
    parser.add_argument("--format", choices=["text", "json"], default="text")


def run(args: Namespace) -> int:
    paths = files_in(args.logs, ".json", ".jsonl")
    logs = [path for path in paths if _is_log(path)]
    log, coding = join_logs(logs, args.blind_only)
    synthetic = any(is_synthetic(conversation.title) for conversation in log.conversations.values())
    for path in paths:
        if path not in logs:
            rows = list(load_gold(path).values())
            coding[str(path) if path.stem in coding else path.stem] = labels_of_rows(rows)
            synthetic |= any(row.synthetic for row in rows)
    codes = agreement(coding)
    if not codes:
        raise InputError(t("No message was labelled for the same code by two coders."), "no-labels")
    if args.format == "json":
        show_json({"coders": sorted(coding), "synthetic": synthetic, "codes": codes})
    else:
        show([*[t("This includes synthetic conversations.")] * synthetic, *_text(codes)])
    return 0


def _is_log(path: Path) -> bool:
    with opened(path) as file:
        return path.suffix == ".json" or is_log(file.read(HEAD_BYTES))


def _text(codes: dict[str, Figures]) -> Iterator[str]:
    cohen = {code: {pair["coders"]: pair["kappa"] for pair in f["cohen"]} for code, f in codes.items()}
    pairs = sorted({pair for kappas in cohen.values() for pair in kappas})
    yield from table(
        t("Kappa per code: Fleiss' over all coders (95% interval), then Cohen's for each pair"),
        [
            t("column|code"),
            t("column|messages"),
            t("column|marked"),
            "Fleiss",
            *(" / ".join(pair) for pair in pairs),
        ],
        (
            [
                *(code, f["messages"], f["marked"], figure(f["fleiss"], f["interval"])),
                *(figure(cohen[code].get(pair)) for pair in pairs),
            ]
            for code, f in codes.items()
            if f["marked"]
        ),
    )
    if unmarked := [code for code, f in codes.items() if not f["marked"]]:
        yield from (
            "",
            t("Marked by nobody, so kappa is undefined: {codes}.", codes=", ".join(map(printable, unmarked))),
        )
