"""Rich text, which TextEdit and WordPad save by default.

`striprtf` 0.0.35 does not serve: it silently drops all that follows a stray closing brace, writes a link's
address into the text, and takes cubic time on some lines of links.
"""

import re
from collections.abc import Iterator

from ...models import Conversation
from .. import limits
from ..build import whole_characters
from ..decoding import whole_text
from ..file import File
from ..pastes import read_text

_TOKEN = (
    r"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,9})? ?|(?P<hex>(?:\\'[0-9a-fA-F]{2})++)"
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
# The code page of a font, by its character set. Any other has the document's.
_CODE_PAGES = {
    128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258, 177: 1255, 178: 1256, 186: 1257,
    204: 1251, 222: 874, 238: 1250,
}  # fmt: skip
_FONT = re.compile(r"\\f(\d{1,9})(?:\\f(?!charset)[a-z]{1,32} ?){0,3}\\fcharset(\d{1,3})")
_DOCUMENT_PAGE = re.compile(r"\\ansicpg(\d{1,5})")


def read(file: File) -> Iterator[Conversation]:
    file.count_chat_bytes(file.size)
    source = whole_text(file)
    if source.count("\\") + source.count("{") > 2 * limits.PIECE_PARTS:
        raise limits.piece_too_large(file.name)
    yield from read_text(whole_characters("".join(_pieces(source))), file, "RTF")


def _pieces(source: str) -> Iterator[str]:
    fonts = {int(font): _CODE_PAGES.get(int(charset)) for font, charset in _FONT.findall(source)}
    usual = int(declared[1]) if (declared := _DOCUMENT_PAGE.search(source)) else 1252
    # Per group: whether it is shown, how many stand-in characters follow each Unicode one, and its code page.
    groups = [(True, 1, usual)]
    to_skip = 0
    for token in re.finditer(_TOKEN, source):
        shown, stand_ins, page = groups[-1]
        word, number = token["word"] or token["sign"], int(token["number"] or 0)
        if token[0] == "{":
            groups.append(groups[-1])
        elif token[0] == "}":
            del groups[max(1, len(groups) - 1) :]
        elif word in _UNSEEN:
            groups[-1] = (False, stand_ins, page)
        elif word == "uc":
            groups[-1] = (shown, max(0, number), page)
        elif word == "f":
            groups[-1] = (shown, stand_ins, fonts.get(number) or usual)
        elif shown and word == "u":
            to_skip = stand_ins
            yield chr(number % 0x10000)
        elif shown and token["hex"]:
            encoded = bytes.fromhex(token["hex"].replace("\\'", ""))
            yield _decoded(encoded[to_skip:], page)
            to_skip = max(0, to_skip - len(encoded))
        elif shown:
            text = _CHARACTERS.get(word, "") if word else token[0]
            yield text[to_skip:]
            to_skip = max(0, to_skip - len(text))


def _decoded(encoded: bytes, page: int) -> str:
    try:
        return encoded.decode(f"cp{page}", "replace")
    except LookupError:
        return encoded.decode("cp1252", "replace")
