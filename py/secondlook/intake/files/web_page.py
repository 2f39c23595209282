"""HTML: ChatGPT's chat.html, Gemini's activity page, or a chat page saved from a browser."""

import re
from collections.abc import Iterator
from html import unescape
from urllib.parse import unquote

from ...models import Conversation, Speakers
from ...wording import english, t
from .. import limits
from ..build import RawTurn, build
from ..decoding import decode_head, text_chunks, whole_text
from ..file import File, with_advice
from ..our_own import printed_from
from ..pastes import first_label, read_text
from . import takeout_page
from .bubbles import find_bubbles
from .html_text import html_to_text
from .json_file import read_stream
from .json_stream import JsonStream

_CHATGPT_DATA = r"(?:var|let|const)\s+jsonData\s*=\s*(?=[\[{])"
_BARE = r"[<>]|&(?!#?\w{1,8};)"
_SENTENCE = r"(?m)^(?:\S++ ){3}"
_ENCODED_MESSAGE = r'"isUser":\s*(true|false),\s*"name":\s*"[^"]*+",\s*"message":\s*"([^"]*+)"'


def read(file: File) -> Iterator[Conversation]:
    file.count_chat_bytes(file.size)
    head = decode_head(file.head()) or ""
    if data := re.search(_CHATGPT_DATA, head):
        conversations = read_stream(JsonStream(_from(data.end(), file), file.name), file, only_first=True)
        yield from map(_unescaped, conversations)
    elif re.search(takeout_page.RECORD, head) or (".outer-cell" in head and "<body" not in head):
        yield from takeout_page.read(file)
    else:
        yield from _saved_page(whole_text(file), file)


def _unescaped(conversation: Conversation) -> Conversation:
    """Older pages escape their text. Then no ampersand is bare, and neither is any bracket."""
    texts = [conversation.title or "", *(turn.text for turn in conversation.turns)]
    if any("&" in text for text in texts) and not any(re.search(_BARE, text) for text in texts[1:]):
        conversation.title = conversation.title and unescape(conversation.title)
        for turn in conversation.turns:
            turn.text = unescape(turn.text)
    return conversation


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
    text = html_to_text(html)
    is_labelled = first_label(text) is not None
    if not is_labelled and printed_from(text) is None and (bubbles := find_bubbles(html)):
        return build(english("Saved web page"), bubbles, speakers=Speakers(guessed=True), from_text=True)
    is_prose = re.search(_SENTENCE, text) and not re.match(
        r"\s*<\?xml(?![^>]*>\s*<(?i:!doctype )?html)", html
    )
    if is_labelled or is_prose:
        return read_text(text, file, english("web page"))
    raise file.no_chat(with_advice(t("It is a web page or XML with no messages in it.")))
