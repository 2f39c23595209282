"""The HTML form of Gemini's activity log: a cell of prompt, date line and reply, then a caption."""

import re
from collections.abc import Iterator

from ...models import Conversation
from ...wording import t
from .. import limits
from ..decoding import text_chunks
from ..exports.gemini import CHAT_LINK, Exchange, conversations, is_gemini
from ..file import File
from ..times import parse_times
from .html_text import html_to_text

RECORD = r"<div\s+class=[\"']?outer-cell"
_CELL = r"<div\s+class=[\"']?content-cell([^<>]*+)>"
_BREAK = r"(?i)<br\s*/?>"
_DATE_LINE = r"(?=.*\d{4}|\d\d?[./]\d\d?[./]\d\d)[\w.,/ -]{6,40}?\d\d?[:.]\d\d[:.]\d\d(?:\s?[\w.+:−-]+){0,3}+"
_ATTACHMENTS = r"\n(?:Attached \d+ files?\.|\d+ generated images?\.|Audio included\.)(?:\n.*)*"


def read(file: File) -> Iterator[Conversation]:
    found = [entry for record in _records(file) if (entry := _entry(record, file))]
    if not found:
        raise file.no_chat(t("It is Google activity with no Gemini chats. In Takeout, choose Gemini Apps."))
    times, ambiguous = parse_times([date for _, date in found])
    file.note("dates-ambiguous", ambiguous)
    yield from conversations([e._replace(time=time) for (e, _), time in zip(found, times, strict=True)], file)


def _records(file: File) -> Iterator[str]:
    rest = ""
    started = False
    for chunk in text_chunks(file):
        *records, rest = re.split(RECORD, rest + chunk)
        yield from records[not started :]
        started = started or bool(records)
        if len(rest) > limits.PIECE_BYTES // 10:
            raise file.damaged()
    if started:
        file.note("cut-off", "</html>" not in rest[-2000:].lower())
        yield rest


def _entry(record: str, file: File) -> tuple[Exchange, str] | None:
    header, *cells = re.split(_CELL, record)
    if not cells or not is_gemini(header):
        return None
    body = cells[1]
    reply_starts = re.search(r"(?i)<(?:p|h\d|ul|ol|pre|table|blockquote)\b", body)
    lines = re.split(_BREAK, body[: reply_starts.start() if reply_starts else None])
    plain = [" ".join(html_to_text(line).split()) if len(line) < 200 else "" for line in lines]
    dates = [number for number, line in enumerate(plain) if number and re.fullmatch(_DATE_LINE, line)]
    if not dates:
        file.note("skipped-message")
        return None
    *prompt, _, reply = re.split(_BREAK, body + "<br>", maxsplit=dates[-1] + 1)
    title = re.sub(_ATTACHMENTS, "", html_to_text("<br>".join(prompt).replace("\n", "<br>")))
    link = re.search(CHAT_LINK, cells[-1]) if len(cells) > 2 else None
    return Exchange(title, html_to_text(reply), None, link[1] if link else None), plain[dates[-1]]
