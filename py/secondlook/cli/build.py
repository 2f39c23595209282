"""`secondlook build`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..models import InputError
from ..site.build import site_files, write_site
from ..wording import t


def add_site_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--no-second-pass", action="store_true", help=t("leave out the model, so that only rules read")
    )


def files_from(args: Namespace) -> dict[str, bytes]:
    return site_files(encoder=not args.no_second_pass)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path)
    add_site_options(parser)


def run(args: Namespace) -> int:
    files = files_from(args)
    try:
        write_site(files, args.folder)
    except OSError as error:
        raise InputError(
            t("Could not write to {folder}: {reason}.", folder=args.folder, reason=error.strerror or error)
        ) from None
    print(t("Wrote the site to {folder}", folder=args.folder))
    return 0
