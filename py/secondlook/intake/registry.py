"""Recognises a file by its content and runs its parser, which is imported only then."""

import re
from collections.abc import Callable, Iterator
from importlib import import_module

from ..models import Conversation, InputError
from ..wording import deferred, t
from .decoding import decode_head
from .file import File, needs_recognition, with_advice
from .versions import are_apart, version_of

# After any other error, the remaining files are still read.
STOPS_THE_RUN = ("password-needed", "too-large", "unreadable")

PDF = rb"(?:\xef\xbb\xbf)?\s{0,99}%PDF-\d"
HEIC = rb"....ftyp(?:hei|hev|m[is]f)"
PICTURE = rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0|....ftypavif|" + HEIC

_BY_BYTES = (
    ("archive", rb"PK(?:\x03\x04|\x05\x06|\x07\x08)"),
    ("pdf", PDF),
    ("rtf", rb"\{\\rtf"),
)

# Room for a title or a code fence. Any other line with a colon could be a message that goes on to quote JSON.
_TITLE = r"\s*+(?:(?:(?i:title|date|export|saved|source)[^\n{\[<]{0,100}+|[^\n:{\[<]{1,100}+)\n\s*+){1,2}"
JSON_TITLE = _TITLE + r"(?=[\[{][\s\[{]*+\"[^\n]{0,60}\":)"
_ELEMENTS = r"main|section|article|span|p|ul|ol|li|table|h[1-6]|header|nav|form|figure|title|link"
_BY_TEXT = (
    # Markdown that folds its replies away has blank lines in it.
    ("plain", r"\s*+<details[^<>]*+>\s*+<summary>(?s:.*?)</summary>\s*?\n\n[^<]"),
    ("json_file", r"\s*+\{\s*+(?:[\"}]|\Z)"),
    ("json_file", r"\s*+\[[\s\[]*+(?:\{\s*+[\"}]|[\]\"]|\Z|(?:[-\d.]++|null|true|false)\s*+[,\]])"),
    ("json_file", JSON_TITLE),
    ("web_page", r"(?i)\s*+<(?:!doctype|!--|\?xml|html|head|body|meta|div|script|style|svg|\w++>\s*+<\w)"),
    ("web_page", rf"(?i)\s*+<(?:{_ELEMENTS}|\w++-[\w-]++)(?:\s[^<>]*+)?>(?:\s*+<\w|[^<]*+<)"),
    ("web_page", _TITLE + r"<(?s:.*?)(?:var jsonData|outer-cell)"),
)

_UNLIKE_PROSE = r"(?i)[,;]\S|\t|\b(?:message(?:content)?|text|content|response)\b"

_NOT_CHATS: tuple[tuple[bytes, Callable[[], str]], ...] = (
    (PICTURE, lambda: needs_recognition(t("It is a picture."))),
    (
        rb"\0...ftyp|RIFF....(?:WAVE|AVI )|ID3[\2-\4]|OggS\0|fLaC|\x1aE\xdf\xa3",
        lambda: with_advice(t("It is sound or video.")),
    ),
    (
        rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY|.{257}ustar[\0 ]",
        deferred("It is an archive, but no zip. Unpack it and choose the chat files inside."),
    ),
    (
        rb"\xd0\xcf\x11\xe0",
        deferred("It is an old or locked Office file. Save it as DOCX or plain text, with no password."),
    ),
    (
        rb"bplist00",
        deferred("It is a Safari web archive or another Apple file. Save the chat as a PDF, or paste it."),
    ),
)


def read_file(file: File) -> Iterator[Conversation]:
    """Yield the file's conversations, less those of earlier files. Raise InputError if it has none."""
    file.run.trace.opened.add(file.name)
    parser = recognise(file)
    conversations = import_module(f"{__package__}.files.{parser}").read(file)
    # A zip's members come back through here, and are counted then.
    return conversations if parser == "archive" else counted(conversations, file)


def counted(conversations: Iterator[Conversation], file: File) -> Iterator[Conversation]:
    """Apply the limit on messages, leave out repeats, and refuse a file that yields nothing."""
    file.run.files_opened += 1
    number, found = file.run.files_opened, False
    for conversation in conversations:
        found = True
        turns = conversation.turns
        fingerprint = hash((conversation.title, *((turn.role, turn.text, turn.time) for turn in turns)))
        first, id = file.run.seen.setdefault(fingerprint, (number, conversation.export_id))
        is_repeat = first != number and not are_apart(id, conversation.export_id)
        if is_repeat or _is_outdated(conversation, file, number):
            file.note("duplicate")
            continue
        file.check_messages(len(turns))
        file.run.messages += len(turns)
        yield conversation
    if not found:
        raise file.no_chat(with_advice(t("It holds no messages.")))


def _is_outdated(conversation: Conversation, file: File, number: int) -> bool:
    """An export id is yielded a second time only on a later version, which replaces the first."""
    if not (id := conversation.export_id):
        return False
    version = version_of(conversation)
    if id in file.run.versions:
        holder, held = file.run.versions[id]
        if holder == number or not version.is_of_the_same(held):
            conversation.export_id = None
            return False
        if not version.is_later_than(held):
            return True
        file.note("duplicate")
    file.run.versions[id] = number, version
    return False


def recognise(file: File) -> str:
    """The name of the module in `files/` that reads it."""
    head = file.head()
    for parser, pattern in _BY_BYTES:
        if re.match(pattern, head):
            return parser
    for pattern, what in _NOT_CHATS:
        if re.match(pattern, head, re.DOTALL):
            raise file.no_chat(what())
    text = decode_head(head)
    if text is None:
        raise file.no_chat(with_advice(t("It is not text, or not in an encoding we read (UTF-8 is best).")))
    if not text.strip() and file.size <= len(head):
        raise InputError(
            with_advice(t("There is nothing to read: {name} is empty.", name=file.name)), "empty"
        )
    for parser, opening in _BY_TEXT:
        if re.match(opening, text):
            return parser
    return "table" if _has_header_row(text) else "plain"


def _has_header_row(text: str) -> bool:
    """Whether an early line is a row of short names. The table parser has the last word."""
    cell = r"\"?[\w .#/()-]{0,40}+\"?"
    lines = [line for line in text[:4000].split("\n") if line.strip(",;\t ")][:6]
    return any(
        re.fullmatch(rf"{cell}(?:[,;\t] ?{cell})++", line) and re.search(_UNLIKE_PROSE, line)
        for line in lines
    )
