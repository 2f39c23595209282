"""`secondlook agreement`."""

from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import median

from ..models import InputError
from ..research.files import load_gold, opened
from ..research.identity import is_synthetic
from ..research.printing import figure, paragraph, show, show_json, table
from ..research.review.agreement import agreement
from ..research.review.labels import labels_of_rows
from ..research.review.log import HEAD_BYTES, is_log
from ..research.scoring import Figures
from ..wording import t
from .merge import add_log_options, files_in, join_logs

# A column for each pair is shown while their names fit in this many characters.
_WIDTH_OF_PAIRS = 80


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
    marked = {code: f for code, f in codes.items() if f["marked"]}
    cohen = {code: {pair["coders"]: pair["kappa"] for pair in f["cohen"]} for code, f in marked.items()}
    pairs = sorted({pair for kappas in cohen.values() for pair in kappas})
    names = [" / ".join(pair) for pair in pairs]
    if fits := len("  ".join(names)) <= _WIDTH_OF_PAIRS:
        title = t("Kappa per code: Fleiss' over all coders (95% interval), then Cohen's for each pair")
        cells = {code: [figure(cohen[code].get(pair)) for pair in pairs] for code in marked}
    else:
        title = t("Kappa per code: Fleiss' over all coders (95% interval), then Cohen's over the pairs")
        names, cells = _spread_header(), {code: _spread(cohen[code].values()) for code in marked}
    yield from table(
        title,
        [t("column|code"), t("column|messages"), t("column|marked"), "Fleiss", *names],
        (
            [code, f["messages"], f["marked"], figure(f["fleiss"], f["interval"]), *cells[code]]
            for code, f in marked.items()
        ),
    )
    if not fits:
        yield from _by_coder(cohen.values())
    if unmarked := [code for code in codes if code not in marked]:
        yield from paragraph(
            t("Marked by nobody, so kappa is undefined: {codes}.", codes=", ".join(unmarked))
        )


def _by_coder(cohen: Iterable[dict[tuple[str, str], float | None]]) -> list[str]:
    """Among many coders, this shows who reads the codebook differently."""
    kappas = defaultdict(list)
    for pair, kappa in (each for of_code in cohen for each in of_code.items()):
        for coder in pair:
            kappas[coder].append(kappa)
    return table(
        t("Each coder's Cohen's kappa with the others, over all codes (--format json has every pair)"),
        [t("column|coder"), *_spread_header()],
        ([coder, *_spread(kappas[coder])] for coder in sorted(kappas)),
    )


def _spread_header() -> list[str]:
    return [t("column|lowest"), t("column|median"), t("column|highest")]


def _spread(kappas: Iterable[float | None]) -> list[str]:
    known = [kappa for kappa in kappas if kappa is not None]
    return [figure(pick(known) if known else None) for pick in (min, median, max)]
