"""Tells a picture's chat from the phone and the app around it: status bar, header, sidebar and input box."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..roles import plain_role
from .picture import Line, Picture, usual_contrast

_CLOCK = r"\d[:.]\d\d|\d ?%|\b(?:[345]G|LTE)\b"
_PRESENCE = (
    r"(?i)online|typing\W*|last seen .*|active now|with llama.*|(?:by )?@\w+|your (?:partner|\w*friend)"
    r"|en l[ií]nea|en ligne|zuletzt online.*|(?:chatgpt|character\.ai|replika)\.?\w*"
)
_HINT = (
    r"(?i)\W*(?:\w\W+)?(?:(?:type|send|write|enter) (?:a |your )?(?:message|chat)"
    r"|(?:your |i)?message|chat|ask|reply|say something|(?:message|ask|reply to|talk to|chat with) .{1,30}"
    r"|(?:escribe un |envía un )?mensaje|(?:digite uma )?mensagem|nachricht|pregunt[ae] .{1,30}"
    r"|pergunte .{1,30}|poser? .{1,30}|frag .{1,30}|stelle irgendeine frage)\W*(?:\w\W*)?"
)
_KEYBOARD = r"(?i)qwert[yz]uiop|azertyuiop"
# In ems: a status bar, a header below it, and an input box with the phone's own bar below it.
_STATUS, _HEADER, _FOOTER = 3.2, 3.9, 6.5
_PADDING = 2.0
_FEW_WORDS = 5


class Chat(NamedTuple):
    lines: list[Line]
    # From where to where no header, input box or edge can hide any of it.
    in_view: tuple[float, float]
    # The name in its header.
    title: str | None = None
    # Whether anything showed that this is an app's screen, and no document.
    is_app: bool = False


def chats_in(pictures: Sequence[Picture]) -> list[Chat]:
    fixed = _fixed_places(pictures)
    return [_chat(picture, fixed) for picture in pictures]


def _places(picture: Picture) -> dict[Line, tuple[str, int]]:
    """Lines near the top or the bottom, each by its text and its distance from that edge."""
    return {
        line: (
            line.text,
            round(line.box.middle - (picture.height if line.box.top > _STATUS + _HEADER else 0)),
        )
        for line in picture.lines
        if len(line.text) > 3 and not _is_in_middle(line, picture)
    }


def _is_in_middle(line: Line, picture: Picture) -> bool:
    return _STATUS + _HEADER < line.box.top < picture.height - _FOOTER


def _fixed_places(pictures: Sequence[Picture]) -> set[tuple[str, int]]:
    """What stays where it is while the chat scrolls. Pictures that show the same place count once."""
    distinct = {
        max((line.text for line in each.lines if line not in places), key=len, default=""): places
        for each in pictures
        for places in [_places(each)]
    }
    scrolling = {line.text for each in pictures for line in each.lines if _is_in_middle(line, each)}
    counts = Counter(place for places in distinct.values() for place in set(places.values()))
    return {
        place
        for place, count in counts.items()
        if count >= max(2, len(distinct) / 2) and place[0] not in scrolling
    }


def _chat(picture: Picture, fixed: set[tuple[str, int]]) -> Chat:
    lines = [line for line in picture.lines if line.box.right > 0]
    unmoved = {line for line, place in _places(picture).items() if place in fixed}
    status = [line for line in lines if line.box.middle < _STATUS and _is_status(line)]
    top = _header_end(picture, lines, status, unmoved)
    bottom = _footer_start(picture, [line for line in lines if line.box.middle > top], unmoved)
    names = (_name(line) for line in lines if line.box.middle <= top and line not in status)
    title = next(
        (name for name in names if name and (plain_role(name) or not re.fullmatch(_PRESENCE, name))), None
    )
    chat = [line for line in lines if top < line.box.middle < bottom]
    has_input = any(re.fullmatch(_HINT, line.text) for line in lines if line.box.middle >= bottom)
    return Chat(
        chat,
        _in_view(picture, top, bottom),
        title,
        has_input or bool(title and (status or plain_role(title))),
    )


def _in_view(picture: Picture, top: float, bottom: float) -> tuple[float, float]:
    """A header or an input box reaches past its words. Only one with a colour of its own shows how far."""
    if picture.header_end and top <= picture.header_end < top + _PADDING:
        top = picture.header_end
    elif top:
        top += _PADDING
    if picture.footer_start and bottom - _PADDING < picture.footer_start <= bottom:
        bottom = picture.footer_start
    elif bottom < picture.height:
        bottom -= _PADDING
    else:
        bottom = picture.footer_start or bottom
    return top or picture.header_end or 0, bottom


def _is_status(line: Line) -> bool:
    return (
        not line.bubble
        and bool(re.search(_CLOCK, line.text))
        and len(re.findall(r"[a-z]{3,}", line.text)) < 2
    )


def _name(line: Line) -> str:
    """Without the arrows and icons beside it."""
    found = re.search(r"(?:[^\W\d_]{2}|[A-Z]\.).*\w", line.text)
    return found[0] if found and len(found[0]) > 2 and line.confidence > 0.6 else ""


def _header_end(picture: Picture, lines: list[Line], status: list[Line], unmoved: set[Line]) -> float:
    end = status_end = max((line.box.bottom for line in status), default=0.0)
    named = False
    for line in lines:
        if line.box.middle <= end:
            continue
        name = _name(line)
        is_short = len(name.split()) <= _FEW_WORDS
        if line.box.middle > max(status_end, 1.5) + _HEADER + 1.5:
            break
        # The first words under a status bar are the header's, unless they read as a message.
        is_title = (
            (status or line.is_centred)
            and not named
            and not line.bubble
            and not re.search(r"[,:?!]|\w\w\.$", line.text)
        )
        is_title = is_title and line.box.middle < status_end + _HEADER and not name[:1].islower()
        is_known = re.fullmatch(_PRESENCE, name) or (
            not named and plain_role(name) == "assistant" and not _heads_message(line, lines)
        )
        in_bar = line.box.middle < (picture.header_end or 0)
        if line in unmoved or (
            is_short and (in_bar or (name and (is_title or (is_known and not line.bubble))))
        ):
            end, named = line.box.bottom, named or bool(name)
        elif name:
            break
    return end


def _heads_message(name: Line, lines: list[Line]) -> bool:
    return any(
        0.6 < line.box.middle - name.box.middle < 2
        and abs(line.box.left - name.box.left) < 1
        and not re.fullmatch(_PRESENCE, line.text)
        for line in lines
    )


def _footer_start(picture: Picture, lines: list[Line], unmoved: set[Line]) -> float:
    faint = 0.75 * usual_contrast(lines)
    # With a keyboard open, the input box is in the middle of the screen.
    keys = min((line.box.top for line in lines if _is_keyboard(line, lines)), default=None)
    end = picture.height if keys is None else keys - 3
    last_prose = max(
        (line.box.top for line in lines if len(line.text) > 25 and line.contrast > faint), default=0
    )
    for above, line in zip([None, *lines], lines, strict=False):
        is_faint, is_low = line.contrast < faint, line.box.top > end - _FOOTER
        if above and line.runs_on_from(above) and not line.is_level_with(above) and not is_faint:
            continue
        # A chat may say "ask me", but not in grey, and not in a box far wider than the words.
        is_hint = bool(re.fullmatch(_HINT, line.text))
        in_box = _is_input_box(line)
        in_bar = line.box.middle > (picture.footer_start or end)
        if (is_hint and is_faint and line.box.top >= last_prose) or (
            is_low
            and (
                in_bar
                or line in unmoved
                or (is_hint and is_faint)
                or (in_box and (is_hint or line is lines[-1]))
            )
        ):
            return line.box.top - 0.3
    return end


def _is_input_box(line: Line) -> bool:
    """A bubble hugs its only line. An input box is one line high, and as wide as ever."""
    box = line.bubble
    if not box or box.right - box.left < 0.6 * line.room:
        return False
    return (
        box.right - line.box.right > 4
        and 1.8 < box.bottom - box.top < 3.8
        and abs(box.middle - line.box.middle) < 0.4
    )


def _is_keyboard(line: Line, lines: list[Line]) -> bool:
    if line.text[0] not in "qQaA":
        return False
    row = "".join(each.text for each in lines if each.is_level_with(line)).replace(" ", "")
    return bool(re.match(_KEYBOARD, row))
