"""Gemini's activity log from Google Takeout: newest first, one record per exchange."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from ...models import Conversation, Speakers
from ...wording import english
from ..build import RawTurn, build
from ..file import File
from ..times import parse_time
from .export import Export, Fields, gather, list_of, paragraphs, text_of

CHAT_LINK = r"gemini\.google\.com/(?:u/\d+/)?(?:app|gem/[\w-]+)/(?:c/)?([\w-]+)"
_PREFIX = r"(?i)(?:Prompted|(?:Eingegebener Prompt|送信したメッセージ|Has dicho)\s?[:：])(?:\s|\Z)"
_NOT_A_PROMPT = r"Gave feedback|Used |Created |Selected |Cleared "
# Records that name no chat are grouped into sittings.
_PAUSE = timedelta(hours=1)


class Exchange(NamedTuple):
    """`title` is the prompt behind a translated prefix, or names some other activity."""

    title: str
    reply: str
    time: datetime | None
    chat: str | None


def is_gemini(product: str) -> bool:
    """Not "gemini.google.com", which heads a visit in Chrome's history."""
    return bool(re.search(r"(?i)gemini(?!\.\w)|\bbard\b", product))


def _recognises(record: Fields) -> bool:
    product = f"{record.get('header')} {record.get('products')}" if "title" in record else ""
    # Search's AI Mode files its answers in the same way.
    has_reply = "safeHtmlItem" in record and ("header" not in record or _chat_of(record) is not None)
    return has_reply or is_gemini(product)


def _chat_of(record: Fields) -> str | None:
    link = re.search(CHAT_LINK, f"{record.get('details')} {record.get('titleUrl')}")
    return link[1] if link else None


def _exchange(record: Fields) -> Exchange:
    from ..files.html_text import html_to_text

    reply = paragraphs(
        html_to_text(text_of(item.get("html"))) for item in list_of(record.get("safeHtmlItem"))
    )
    return Exchange(
        text_of(record["title"]).lstrip(), reply, parse_time(record.get("time")), _chat_of(record)
    )


def conversations(exchanges: list[Exchange], file: File) -> Iterator[Conversation]:
    prefix = re.compile(_prefix(exchanges))
    file.note("prefix-guessed", prefix.pattern != _PREFIX)
    chats: dict[object, list[Exchange]] = {}
    sitting, previous = 0, None
    for exchange in exchanges:
        if not (found := prefix.match(exchange.title)):
            file.note("skipped-message", bool(exchange.reply and not re.match(_NOT_A_PROMPT, exchange.title)))
            continue
        if not exchange.chat:
            file.note("grouping-guessed")
            sitting += bool(previous and exchange.time and abs(_clock(exchange.time) - previous) > _PAUSE)
            previous = _clock(exchange.time) if exchange.time else previous
        prompted = exchange._replace(title=exchange.title[found.end() :])
        chats.setdefault(exchange.chat or sitting, []).append(prompted)
    for chat in chats.values():
        chat.reverse()
        if all(exchange.time for exchange in chat):
            chat.sort(key=lambda exchange: _clock(exchange.time or datetime.min))
        messages = [
            message
            for prompt, reply, time, _ in chat
            for message in (RawTurn("user", prompt, time), RawTurn("assistant", reply))
        ]
        yield from build(english("Gemini export"), messages, chat[0].title[:80], Speakers(assistant="Gemini"))


def _clock(time: datetime) -> datetime:
    """Comparable with others, with or without a zone."""
    return time.replace(tzinfo=None) - (time.utcoffset() or timedelta())


def _prefix(exchanges: list[Exchange]) -> str:
    """A pattern for the words before each prompt. In an unlisted language, it is what answered ones share."""
    answered = [e.title for e in exchanges if e.reply and not re.match(_NOT_A_PROMPT, e.title)]
    unlisted = [title for title in answered if not re.match(_PREFIX, title)]
    if len(unlisted) <= len(answered) / 2:
        return _PREFIX
    for shape in (r"[^:：\n]{1,40}[:：]\s?", r"\S{1,30}\s"):
        openings = Counter(found[0] for title in unlisted if (found := re.match(shape, title)))
        for opening, count in openings.most_common(1):
            if count > len(unlisted) * 0.8 and (count > 1 or ":" in opening):
                return f"{_PREFIX}|{re.escape(opening)}"
    return f"{_PREFIX}|(?!{_NOT_A_PROMPT})"


def _read(records: Iterable[Fields], file: File) -> Iterator[Conversation]:
    return conversations(gather(records, _exchange, file), file)


EXPORT = Export(_recognises, _read)
