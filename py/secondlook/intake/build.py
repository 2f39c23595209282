"""Makes a conversation out of what a parser found."""

from collections.abc import Iterable
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from ..models import Conversation, Role, Speakers, Turn
from .entities import with_whole_words_outside_code
from .reasoning import without_reasoning


class RawTurn(NamedTuple):
    role: Role
    text: str
    # Without a zone if the file gave none.
    time: datetime | None = None
    # As the file gave it, if it did.
    model: object = None


def other(role: Role) -> Role:
    return "assistant" if role == "user" else "user"


def whole_characters(text: str) -> str:
    """Replace half an emoji, which JSON can hold but UTF-8 cannot."""
    if text.isascii():
        return text
    try:
        text.encode()
    except UnicodeEncodeError:
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text


def _tidy(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n")
    return whole_characters(with_whole_words_outside_code(text.strip()))


def short_name(value: object) -> str | None:
    """A title or a speaker's name, on one line."""
    return " ".join(whole_characters(value[:300]).split()) or None if isinstance(value, str) else None


def build(
    source: str,
    messages: Iterable[RawTurn],
    title: object = None,
    speakers: Speakers | None = None,
    *,
    from_text: bool = False,
) -> list[Conversation]:
    """The conversation, in a list that is empty if no message has any text."""
    turns, zone_known = [], True
    for role, raw, time, model in messages:
        if text := _tidy(without_reasoning(raw) if role == "assistant" else raw):
            turns.append(Turn(role=role, text=text, time=time))
            if model and role == "assistant":
                turns[-1].model = short_name(model)
            zone_known = zone_known and not (time and time.tzinfo is None)
    if not turns:
        return []
    speakers = speakers or Speakers()
    return [
        Conversation(
            title=short_name(title),
            source=source,
            speakers=speakers,
            zone_known=zone_known,
            from_text=from_text,
            turns=turns,
        )
    ]


def time_direction(messages: list[RawTurn]) -> int:
    """Above zero if times mostly rise down the list, below zero if they mostly fall."""
    times = [message.time.timestamp() for message in messages if message.time]
    return sum((after > before) - (after < before) for before, after in pairwise(times))


def oldest_first(messages: list[RawTurn]) -> list[RawTurn]:
    """Reversed if need be, but never sorted: a reply often shares its prompt's time."""
    return messages[::-1] if time_direction(messages) < 0 else messages
