"""Parses stored JSON, with errors that name the place and the field."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeVar

from pydantic import ValidationError

from ..models import InputError, Model
from ..wording import joined, t

Record = TypeVar("Record", bound=Model)

# An escaped backslash, a surrogate pair, or half of one.
_ESCAPE = re.compile(rb"\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w|(?P<half>\\ud[89a-f]\w\w)", re.IGNORECASE)


def explain(error: ValidationError) -> str:
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        # In JSON Lines every record is on its own "line 1".
        return t("not valid JSON ({error})", error=first["ctx"]["error"].replace("line 1 ", ""))
    if first["loc"] == ("version",):
        return t("written in a format version that this Second Look cannot read")
    field = "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p}" for p in first["loc"]).lstrip(".")
    return joined([field, first["msg"].removeprefix("Value error, ")], ": ")


def parse(kind: type[Record], text: bytes, place: str) -> Record:
    try:
        return kind.model_validate_json(text.removeprefix(b"\xef\xbb\xbf"))
    except ValidationError as error:
        raise InputError(f"{place}: {explain(error)}.", "bad-record") from None


def parse_lines(kind: type[Record], lines: Iterable[bytes], name: str) -> Iterator[tuple[int, Record]]:
    """Yield each record of JSON Lines with its line number."""
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield (
                number,
                parse(
                    kind,
                    _ESCAPE.sub(_mended, line.rstrip()),
                    t("{name}, line {line}", name=name, line=str(number)),
                ),
            )


def _mended(escape: re.Match[bytes]) -> bytes:
    """Text that was cut short may end in half an emoji. Like intake, put one character in its place."""
    return rb"\ufffd" if escape["half"] else escape[0]
