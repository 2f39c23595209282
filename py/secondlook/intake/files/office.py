"""The body of a DOCX or ODT document. Headers, comments and deleted text are left out."""

from collections.abc import Iterator
from typing import BinaryIO
from xml.parsers import expat

from ...models import Conversation
from ...wording import t
from .. import limits
from ..file import File
from ..pastes import read_text

# By local name, in either format.
_PARAGRAPHS = ("p", "h")
_CHARACTERS = {"br": "\n", "cr": "\n", "line-break": "\n", "tab": "\t", "s": " ", "noBreakHyphen": "-"}
_UNSEEN = ("Fallback", "del", "moveFrom", "instrText", "pPr", "tracked-changes", "annotation", "note", "desc")
_DEEPEST = 200


class _Body:
    def __init__(self, file: File) -> None:
        self._file = file
        self.pieces: list[str] = []
        self.is_word = False
        self._open: list[str] = []
        self._unseen = self._elements = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(":")[2]
        self.is_word = self.is_word or name == "document"
        self._open.append(name)
        self._unseen += name in _UNSEEN
        self._elements += 1
        if len(self._open) > _DEEPEST or self._elements > 2 * limits.PIECE_PARTS:
            raise limits.piece_too_large(self._file.name)
        if name in _CHARACTERS and not self._unseen:
            self.pieces.append(_CHARACTERS[name])

    def end(self, tag: str) -> None:
        name = self._open.pop()
        if name in _PARAGRAPHS and not self._unseen:
            self.pieces.append("\n")
        self._unseen -= name in _UNSEEN

    def text(self, text: str) -> None:
        holds_text = self._open[-1] == "t" if self.is_word else any(p in self._open for p in _PARAGRAPHS)
        if holds_text and not self._unseen:
            self.pieces.append(text)

    def refuse_entities(self, *declaration: object) -> None:
        """No real document declares any, and they can expand without bound."""
        raise self._file.damaged()


def read(xml: BinaryIO, size: int, file: File) -> Iterator[Conversation]:
    if size > limits.PIECE_BYTES:
        raise limits.piece_too_large(file.name)
    file.count_chat_bytes(size)
    body = _Body(file)
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = body.start, body.end
    parser.CharacterDataHandler, parser.EntityDeclHandler = body.text, body.refuse_entities
    try:
        # In one piece, since older versions of expat take quadratic time over a long tag fed in parts.
        parser.Parse(xml.read(), True)
    except (expat.ExpatError, LookupError):
        raise file.damaged() from None
    text = "".join(body.pieces)
    if not text.strip():
        raise file.no_chat(
            t("The document has no text. Text in screenshots cannot be read, so paste the chat.")
        )
    yield from read_text(text, file, "DOCX" if body.is_word else "ODT")
