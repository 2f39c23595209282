"""Flags that several commands share."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..codebook import load_codes
from ..device import device_readers
from ..models import InputError
from ..pipeline import Settings
from ..wording import t
from ..zones import find_zone


def add_reading_options(parser: ArgumentParser) -> None:
    parser.add_argument("--rules-only", action="store_true", help=t("the quick read, with no model"))
    parser.add_argument("--zone", metavar="NAME", help=t("the person's time zone (default: this machine's)"))
    add_finding_options(parser)
    parser.add_argument(
        "--reader", metavar="DIR", type=Path, help=t("read with the heads that `train` wrote")
    )


def add_second_pass(parser: ArgumentParser) -> None:
    help = t("have the model look for signs of crisis, which it does anyway unless only rules are asked for")
    parser.add_argument("--second-pass", action="store_true", help=help)


def add_finding_options(parser: ArgumentParser) -> None:
    parser.add_argument("--include-uncertain", action="store_true", help=t("also keep uncertain findings"))
    add_codebook(parser)


def add_codebook(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--codebook",
        metavar="DIR",
        type=Path,
        action="append",
        default=[],
        help=t("also apply your own codebook"),
    )


def settings_from(args: Namespace, threads: int | None = None, *, doubts: bool = False) -> Settings:
    settings = Settings(
        codes=load_codes(*args.codebook),
        readers=device_readers(
            rules_only=args.rules_only,
            second_pass=getattr(args, "second_pass", False),
            threads=threads,
            doubts=doubts,
        ),
        include_uncertain=args.include_uncertain,
        zone=find_zone(args.zone),
    )
    if args.reader is None:
        return settings
    from ..research.learning.folder import holds_heads
    from ..research.versions import with_folder

    if args.rules_only and holds_heads(args.reader):
        raise InputError(t("Trained heads need the model, so --rules-only cannot use them."))
    return with_folder(args.reader, settings)
