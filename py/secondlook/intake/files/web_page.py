"""HTML: ChatGPT's chat.html, Gemini's activity page, or a chat page saved from a browser."""

import re
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from ...models import Conversation, InputError
from ...wording import english, t
from .. import limits
from ..build import RawTurn, build
from ..decoding import decode_head, text_chunks, whole_text
from ..file import File, with_advice
from ..pastes import read_text
from . import takeout_page
from .html_text import html_to_text
from .json_file import read_stream
from .json_stream import JsonStream

_CHATGPT_DATA = r"(?:var|let|const)\s+jsonData\s*=\s*(?=[\[{])"
_ENCODED_MESSAGE = r'"isUser":\s*(true|false),\s*"name":\s*"[^"]*+",\s*"message":\s*"([^"]*+)"'


def read(file: File) -> Iterator[Conversation]:
    file.count_chat_bytes(file.size)
    head = decode_head(file.head()) or ""
    if data := re.search(_CHATGPT_DATA, head):
        yield from read_stream(JsonStream(_from(data.end(), file), file.name), file, only_first=True)
    elif re.search(takeout_page.RECORD, head) or (".outer-cell" in head and "<body" not in head):
        yield from takeout_page.read(file)
    else:
        yield from _saved_page(whole_text(file), file)


def _from(start: int, file: File) -> Iterator[str]:
    chunks = text_chunks(file)
    yield next(chunks)[start:]
    yield from chunks


def _saved_page(html: str, file: File) -> list[Conversation]:
    if html.count("<") > limits.PIECE_PARTS:
        raise limits.piece_too_large(file.name)
    if encoded := re.findall(_ENCODED_MESSAGE, html):
        messages = [
            RawTurn("user" if person == "true" else "assistant", unquote(text)) for person, text in encoded
        ]
        return build(english("CAI Tools page"), messages)
    try:
        return read_text(html_to_text(html), replace(file, needs_labels=True), english("web page"))
    except InputError as error:
        if error.id != "no-chat":
            raise
    raise file.no_chat(with_advice(t("It is a web page or XML with no speaker labels in it.")))
