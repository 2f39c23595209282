"""`secondlook serve`."""

from argparse import ArgumentParser, Namespace

from ..models import InputError
from ..site.server import SiteServer
from ..wording import t
from .build import add_site_options, files_from


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, help=t("default: 8000; 0 picks a free one"))
    add_site_options(parser)


def run(args: Namespace) -> int:
    files = files_from(args)
    try:
        server = SiteServer(files, args.port)
    except (OSError, OverflowError) as error:
        raise InputError(
            t(
                "Could not listen on port {port} ({error}). Choose another with --port.",
                port=str(args.port),
                error=error,
            )
        ) from None
    with server:
        print(t("Second Look is at {url} (Ctrl+C stops it)", url=server.url), flush=True)
        server.serve_forever()
    return 0
