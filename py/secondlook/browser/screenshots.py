"""Handlers for js/ocr/, which recognises the words of pictures before `reading.read` is called."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import TypeAdapter

from ..intake import Source, limits, screenshots
from ..lang.profiles import own_profiles
from ..text.language import sure_language
from .dispatch import handler
from .session import Session


@handler
def kinds(session: Session, files: list[Source], password: str | None = None) -> Mapping[int, str]:
    return screenshots.kinds_of(files, password)


@handler
def slices(session: Session, width: int, height: int) -> list[tuple[int, int]]:
    """None at all of a picture that is too large."""
    return screenshots.slices(width, height) if width * height <= limits.PICTURE_PIXELS else []


@handler
def measure(
    session: Session,
    files: list[Source],
    words: list[list[Any]],
    width: int,
    height: int,
    on_paper: bool,
    language: str,
) -> dict[str, object]:
    """The only file holds the pixels. The answer says which language the words turn out to be in."""
    pixels = screenshots.Pixels(width, height, files[0].stream.read(4 * width * height))
    picture = screenshots.measure([screenshots.Word(*word) for word in words], pixels, on_paper=on_paper)
    return {"picture": picture, "language": language_of(" ".join(word[0] for word in words), language)}


def language_of(text: str, so_far: str) -> str:
    """Whose model to read with. A change means another download and reading, so it takes clear evidence."""
    language = sure_language(text)
    return language if language and language in own_profiles() else so_far


def with_recognised(files: Sequence[Source], recognised: Mapping[str, object]) -> list[Source]:
    """`recognised` holds what `measure` gave, by the number of each file."""
    found = TypeAdapter(dict[int, screenshots.Recognised]).validate_python(recognised)
    return screenshots.with_recognised(files, found)
