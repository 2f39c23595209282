"""Every command's synopsis, for docs/reference.md."""

import re
from argparse import ArgumentParser
from textwrap import fill

from . import COMMANDS, command_module


def usage_block() -> str:
    lines = []
    for name in COMMANDS:
        parser = ArgumentParser(prog=f"secondlook {name}", add_help=False)
        command_module(name).add_arguments(parser)
        # Wrapped here, since argparse wraps to the width of whichever terminal it finds.
        synopsis = " ".join(parser.format_usage().split()[1:])
        # No-break spaces keep a flag on one line with its value.
        synopsis = re.sub(r"(--\S+) (?=[A-Z{])", "\\1\xa0", synopsis)
        wrapped = fill(synopsis, 100, subsequent_indent="    ", break_on_hyphens=False)
        lines.append(wrapped.replace("\xa0", " "))
    return "\n".join(["```", *lines, "```"])
