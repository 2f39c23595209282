"""The command line. Each command is a module with `add_arguments(parser)` and `run(args)`."""

import gc
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType

from .. import __version__
from ..models import InputError

COMMANDS = {
    "analyze": "read a conversation or an export, and print what was found",
    "check-in": "reflect on a short note, given on standard input",
    "serve": "serve the site on this machine",
    "build": "write the site into a folder",
    "batch": "read folders of exports into tables",
    "tables": "summarise a batch run: prevalence, what follows what, habits",
    "merge": "merge coders' review logs into ground truth",
    "agreement": "measure agreement between coders",
    "eval": "score a reader against ground truth",
    "compare": "compare two readers on the same ground truth",
    "synth": "write synthetic conversations with planted labels",
}


def command_module(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name.replace('-', '_')}")


def main(argv: Sequence[str] | None = None) -> int:
    # A read makes millions of small objects and no cycles, so frequent collections only cost time.
    gc.set_threshold(100_000)
    _replace_closed_streams()
    args = _parse(sys.argv[1:] if argv is None else argv)
    try:
        status = int(args.run(args))
        # Here, a failed write can still be explained. At exit it cannot.
        sys.stdout.flush()
        return status
    except InputError as error:
        print(f"secondlook: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has what it wants.
        _drop_unwritten_output()
        return 0
    except OSError as error:
        place = f": {error.filename}" if error.filename else ""
        print(f"secondlook: Could not finish. {error.strerror or error}{place}.", file=sys.stderr)
        _drop_unwritten_output()
        return 2


def _parse(argv: Sequence[str]) -> Namespace:
    parser = ArgumentParser(prog="secondlook", description="Take a second look at a chatbot conversation.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        # Only the chosen command is imported, which keeps start-up short.
        if argv and argv[0] == name:
            module = command_module(name)
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(argv)


def _replace_closed_streams() -> None:
    """A scheduler may start us with a standard stream closed, which Python leaves as None."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115


def _drop_unwritten_output() -> None:
    """Keep Python's last flush from failing again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
