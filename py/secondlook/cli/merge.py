"""`secondlook merge`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..models import InputError
from ..research.files import opened, refuse_overwriting, write_gold, write_text
from ..research.printing import paragraph, say, show, table
from ..research.review.labels import Coding, only_blind, replay
from ..research.review.log import Log
from ..research.review.merging import merge
from ..wording import english, t, tn, translated

_WAYS = (
    english("unanimous"),
    english("majority"),
    english("ratified"),
    english("one coder"),
    english("tied"),
)


def add_log_options(parser: ArgumentParser, help: str) -> None:
    parser.add_argument("logs", metavar="LOG", type=Path, nargs="+", help=help)
    parser.add_argument(
        "--blind-only",
        action="store_true",
        help=t("leave out labels given with the machine's findings in view"),
    )


def add_arguments(parser: ArgumentParser) -> None:
    add_log_options(parser, t("logs saved from the review page, or folders of them"))
    parser.add_argument("--out", metavar="GOLD", type=Path, required=True, help=t("the file to write"))


def files_in(paths: list[Path], *suffixes: str) -> list[Path]:
    """A folder gives its files of the first suffix that it has: ground truth beside logs is no coder."""

    def inside(folder: Path) -> list[Path]:
        files = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
        kinds = ([path for path in files if path.suffix == suffix] for suffix in suffixes)
        return next(filter(None, kinds), [])

    return [file for path in paths for file in (inside(path) if path.is_dir() else [path])]


def join_logs(paths: list[Path], blind_only: bool) -> tuple[Log, Coding]:
    log = Log()
    for path in paths:
        with opened(path) as file:
            log.load(file.read(), str(path))
    used = {label for command in log.commands.values() for label in command.codebooks}
    if len({log.codebooks[label].id for label in used}) < len(used):
        say(t("The coders used different versions of a codebook: {used}.", used=", ".join(sorted(used))))
    for names in log.coders().values():
        if len(names) > 1:
            say(t("Counted as one coder: {names}.", names=", ".join(names)))
    coding = replay(log)
    if blind_only:
        return log, only_blind(coding)
    if sighted := sorted(
        coder for coder, labels in coding.items() if not all(x.blind for x in labels.values())
    ):
        warning = t(
            "Saw the machine's findings: {sighted}. --blind-only leaves those labels out.",
            sighted=", ".join(sighted),
        )
        for line in paragraph(warning)[1:]:
            say(line)
    return log, coding


def run(args: Namespace) -> int:
    paths = files_in(args.logs, ".json")
    refuse_overwriting(args.out, paths)
    log, coding = join_logs(paths, args.blind_only)
    merged = merge(log, coding)
    if not merged.tally:
        raise InputError(t("These logs hold no labels to merge."), "no-labels")
    write_gold(args.out, merged.rows)
    title = tn(
        "Wrote {count} message from {coders} to {out}",
        "Wrote {count} messages from {coders} to {out}",
        count=len(merged.rows),
        coders=tn("{count} coder", "{count} coders", count=len(coding)),
        out=args.out,
    )
    show(
        table(
            title,
            [t("column|settled"), t("column|labels")],
            ([translated(way), merged.tally[way]] for way in _WAYS),
        )
    )
    if merged.tally["tied"]:
        ties = _new_ties_file(args.out, merged.ties.dump())
        print(
            t(
                "Ties stay unknown. Ratify {ties} on the review page, then merge again with that log too.",
                ties=ties,
            )
        )
    return 0


def _new_ties_file(gold: Path, content: str) -> Path:
    """A ratifier may have saved their log under this name, so a file with commands is never replaced."""
    path, number = gold.with_name(f"{gold.stem}-ties.json"), 1
    while path.exists() and b'"commands": [\n]' not in path.read_bytes():
        number += 1
        path = gold.with_name(f"{gold.stem}-ties-{number}.json")
    write_text(path, content)
    return path
