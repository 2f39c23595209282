"""`secondlook train`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from ..codebook import load_codes
from ..codebook.loader import HEADER
from ..models import InputError
from ..research.corpus.store import STORE
from ..research.files import load_gold, require_writable
from ..research.learning.folder import HEADS, read_heads, write_heads
from ..research.learning.study import too_few, train
from ..research.printing import SYNTHETIC, figure, paragraph, say, show, show_json, table
from ..research.scoring import Figures
from ..wording import deferred, joined, t, tn
from .options import add_codebook
from .progress import progress_in_a_job

_HELD_OUT = {
    "groups": deferred("Each message was scored by a head that had not seen its group."),
    "conversations": deferred(
        "Each message was scored by a head that had not seen its conversation. If a participant has "
        "several, name them in the rows' `group`, or these figures are too high."
    ),
    "messages": deferred(
        "The rows do not fall into groups, so single messages were held out. If some come from the same "
        "person, these figures are too high."
    ),
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD", type=Path, help=t("ground truth, as JSON Lines"))
    parser.add_argument("--out", metavar="DIR", type=Path, required=True, help=t("the folder for the heads"))
    parser.add_argument("--format", choices=["text", "json"], default="text")
    add_codebook(parser)


def run(args: Namespace) -> int:
    gold, codes = load_gold(args.gold), load_codes(*args.codebook)
    _check_out(args.out)
    with progress_in_a_job(t("Training")) as progress:
        study = train(gold, codes, progress)
    replaces = (args.out / HEADS).exists()
    write_heads(args.out, study.heads, study.codes, list(gold.values()))
    if replaces:
        say(
            t(
                "Replaced the heads in {out}. A run begun with the earlier ones takes no new file.",
                out=args.out,
            )
        )
    if args.format == "json":
        show_json(study.figures)
        return 0
    wrote = tn(
        "Wrote {count} head. Use it with --reader {out}",
        "Wrote {count} heads. Use them with --reader {out}",
        count=len(study.heads),
        out=args.out,
    )
    show([*_text(study.figures), "", wrote])
    return 0


def _check_out(folder: Path) -> None:
    """`--reader` knows a folder by what it holds, so it may hold only one kind of thing."""
    if folder.is_file() or (folder / HEADER).exists() or (folder / STORE).exists():
        raise InputError(t("{out} is a file, a codebook or a run. Name a folder of its own.", out=folder))
    if (folder / HEADS).exists():
        # Earlier heads may be replaced, but no other file of that name.
        read_heads(folder)
    require_writable(folder / HEADS)


def _text(figures: Figures) -> Iterator[str]:
    if figures["rows"]:
        yield from _table(figures)
    if "synthetic" in figures:
        yield from ("", SYNTHETIC(), *_table(figures["synthetic"]))
    yield from paragraph(_HELD_OUT[figures["held_out"]]())
    if left := figures["not_trained"]:
        yield from paragraph(joined([t("Not trained: {codes}.", codes=", ".join(left)), too_few()]))


def _table(figures: Figures) -> list[str]:
    measures = ["precision", "recall", "f1", "kappa"]
    return table(
        tn(
            "Cross-validation on {count} row, by message (95% bootstrap intervals)",
            "Cross-validation on {count} rows, by message (95% bootstrap intervals)",
            count=figures["rows"],
        ),
        [t("column|code"), t("column|present"), *measures, t("column|kappa untrained")],
        (
            [
                *(code, f["tp"] + f["fn"], *(figure(f[m], f["intervals"][m]) for m in measures)),
                figure(figures["shipped"].get(code, {}).get("kappa")),
            ]
            for code, f in figures["codes"].items()
        ),
    )
