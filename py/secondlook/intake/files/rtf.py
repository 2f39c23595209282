"""Rich text, which TextEdit and WordPad save by default."""

import re
from collections.abc import Iterator

from ...models import Conversation
from .. import limits
from ..build import whole_characters
from ..decoding import whole_text
from ..file import File
from ..pastes import read_text

_TOKEN = (
    r"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,9})? ?|\\'(?P<hex>[0-9a-fA-F]{2})"
    r"|\\(?P<sign>[\s\S])|[{}]|[^\\{}\n]+"
)
_UNSEEN = (
    "*",
    "fonttbl",
    "colortbl",
    "stylesheet",
    "info",
    "pict",
    "header",
    "footer",
    "listtable",
    "fldinst",
)
_CHARACTERS = {
    "par": "\n", "line": "\n", "\n": "\n", "cell": "\n", "page": "\n", "tab": "\t", "~": " ", "_": "-",
    "emdash": "—", "endash": "–", "bullet": "•", "lquote": "‘", "rquote": "’", "ldblquote": "“",
    "rdblquote": "”", "\\": "\\", "{": "{", "}": "}",
}  # fmt: skip


def read(file: File) -> Iterator[Conversation]:
    file.count_chat_bytes(file.size)
    source = whole_text(file)
    if source.count("\\") + source.count("{") > 2 * limits.PIECE_PARTS:
        raise limits.piece_too_large(file.name)
    yield from read_text(whole_characters("".join(_pieces(source))), file, "RTF")


def _pieces(source: str) -> Iterator[str]:
    # Per group: whether it is shown, and how many stand-in characters follow each Unicode one.
    groups = [(True, 1)]
    to_skip = 0
    for token in re.finditer(_TOKEN, source):
        shown, stand_ins = groups[-1]
        word, number = token["word"] or token["sign"], int(token["number"] or 0)
        if token[0] == "{":
            groups.append(groups[-1])
        elif token[0] == "}":
            del groups[max(1, len(groups) - 1) :]
        elif word in _UNSEEN or word == "uc":
            groups[-1] = (shown, max(0, number)) if word == "uc" else (False, stand_ins)
        elif shown and word == "u":
            to_skip = stand_ins
            yield chr(number % 0x10000)
        elif shown:
            text = bytes.fromhex(token["hex"]).decode("cp1252", "replace") if token["hex"] else token[0]
            text = _CHARACTERS.get(word, "") if word else text
            yield text[to_skip:]
            to_skip = max(0, to_skip - len(text))
