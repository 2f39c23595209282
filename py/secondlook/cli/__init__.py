"""The command line. Each command is a module with `add_arguments(parser)` and `run(args)`."""

import gc
import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NoReturn

from .. import __version__, memory
from ..models import InputError
from ..text.controls import spelled_out
from ..wording import deferred, speaking, t
from ..wording.catalogue import Catalogue, current_catalogue, languages

COMMANDS = {
    "analyze": deferred("read a conversation or an export, and print what was found"),
    "check-in": deferred("reflect on a short note, given on standard input"),
    "serve": deferred("serve the site on this machine"),
    "build": deferred("write the site into a folder"),
    "batch": deferred("read folders of exports into tables"),
    "tables": deferred("summarise a batch run: prevalence, what follows what, habits"),
    "share": deferred("write a run's tables with pseudonyms, to share with others"),
    "merge": deferred("merge coders' review logs into ground truth"),
    "agreement": deferred("measure agreement between coders"),
    "eval": deferred("score a reader against ground truth"),
    "compare": deferred("compare two readers on the same ground truth"),
    "tune": deferred("improve a language model's prompt against ground truth"),
    "train": deferred("teach the model on this device your own labels"),
    "synth": deferred("write synthetic conversations with planted labels"),
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """It quotes the arguments, which may be the names of someone else's files."""
        super().error(spelled_out(message))


def command_module(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name.replace('-', '_')}")


def main(argv: Sequence[str] | None = None) -> int:
    # A read makes millions of small objects and no cycles, so frequent collections only cost time.
    gc.set_threshold(100_000)
    _replace_closed_streams()
    argv = sys.argv[1:] if argv is None else argv
    with speaking(_language_in(argv)):
        try:
            return _run(_parse(argv))
        # A panic in Rust is no Exception.
        except BaseException as error:
            if not memory.ran_out(error):
                raise
        # Only here, past the handler, has what filled the memory been let go.
        _complain(t("This computer ran out of memory. Bring the input in smaller parts."))
        _drop_unwritten_output()
        return 2


def _language_in(argv: Sequence[str]) -> str | Catalogue:
    """Looked for first, so that the help is in it too. The real parser refuses a wrong one."""
    parser = _Parser(add_help=False, allow_abbrev=False)
    parser.add_argument("--language", nargs="?", type=_language_code)
    code: str | None = parser.parse_known_args(argv)[0].language
    return code if code and code in languages() else current_catalogue()


def _language_code(tag: str) -> str:
    """So that "pt-BR" and "es_MX.UTF-8" work too."""
    return tag if tag in languages() else re.split("[-_.]", tag)[0].lower()


def _add_language(parser: ArgumentParser) -> None:
    help = t("the language of what is printed: {codes}", codes=", ".join(languages()))
    parser.add_argument("--language", metavar="CODE", type=_language_code, choices=languages(), help=help)


def _run(args: Namespace) -> int:
    try:
        status = int(args.run(args))
        # Here, a failed write can still be explained. At exit it cannot.
        sys.stdout.flush()
        return status
    except InputError as error:
        _complain(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has what it wants.
        _drop_unwritten_output()
        return 0
    except OSError as error:
        if memory.ran_out(error):
            raise
        place = f": {error.filename}" if error.filename else ""
        reason = f"{error.strerror or error}{place}"
        _complain(t("Could not finish. {reason}.", reason=reason))
        _drop_unwritten_output()
        return 2


def _complain(message: str) -> None:
    print("secondlook:", spelled_out(message), file=sys.stderr)


def _parse(argv: Sequence[str]) -> Namespace:
    parser = _Parser(prog="secondlook", description=t("Take a second look at a chatbot conversation."))
    parser.add_argument("--version", action="version", version=__version__)
    _add_language(parser)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    chosen = next((word for word in argv if word in COMMANDS), None)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary(), description=summary(), allow_abbrev=False)
        # Only the chosen command is imported, which keeps start-up short.
        if name == chosen:
            _add_language(command)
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
