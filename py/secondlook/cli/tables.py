"""`secondlook tables`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..research.corpus.store import open_run
from ..research.corpus.writers import FORMATS, check_format
from ..research.files import write_text
from ..research.printing import say, show, show_json
from ..research.tables.showing import PUBLISHED, VERBATIM, about_corpus, as_page, as_text
from ..research.tables.summary import PAGE, SUMMARIES, summarise, write_summaries
from ..wording import t


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="RUN", type=Path, help=t("the --out folder of a batch run"))
    parser.add_argument(
        "--format",
        choices=["text", "json", "html", *FORMATS],
        default="text",
        help=t("text and json are printed; the others are written into RUN"),
    )


def run(args: Namespace) -> int:
    check_format(args.format)
    with open_run(args.folder) as store:
        summary = summarise(store)
    if args.format == "json":
        show_json(summary | {"caution": PUBLISHED()})
    elif args.format == "text":
        show(as_text(summary))
    elif args.format == "html":
        _write_page(args.folder / PAGE, as_page(summary))
    else:
        written = write_summaries(summary, SUMMARIES, args.folder, args.format)
        show([*about_corpus(summary), PUBLISHED(), *(t("Wrote {file}", file=path) for path in written)])
    say(VERBATIM())
    return 0


def _write_page(path: Path, page: str) -> None:
    write_text(path, page)
    say(t("Wrote {file}", file=path))
    # `> page.html` works too, as it does with `analyze`.
    if not sys.stdout.isatty():
        sys.stdout.buffer.write(page.encode())
