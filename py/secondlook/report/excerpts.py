"""Cuts messages into pieces that can be shown as they are."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from ..models import Finding, Role
from ..models.work import OwnMark, Place, Span
from ..readers.unread import name_of
from ..wording import t
from ..work.spans import overlap
from .emphasis import STYLES, Style
from .view import View, with_placeholders

Kind = Literal["plain", "mark", "hit", "gap"]

_KINDS: tuple[Kind, ...] = ("plain", "mark", "hit")
_RUN = re.compile(rb"\x00+|\x01+|\x02+|\x03+")
_BULLET = re.compile(r"[ \t]*(?:[-*•>] +)?")
_LONGEST_QUOTE = 700
_SENTENCE_END = re.compile(r"[.!?…][\"'”’)*_]*\s+|\n\s*")
_SPACE = re.compile(r"\s+")


@dataclass(frozen=True)
class Piece:
    kind: Kind
    runs: list[tuple[str, Style]]

    @property
    def text(self) -> str:
        return "".join(words for words, _ in self.runs)


_GAP = Piece("gap", [(" … ", "plain")])


@dataclass(frozen=True)
class Excerpt:
    place: Place
    role: Role
    speaker: str
    # Empty while the message is hidden.
    pieces: list[Piece]
    hidden: bool
    # The plain names of the patterns that are marked in it.
    patterns: list[str]
    # Says so, if nothing could read its language.
    unread: str = ""


def excerpt(
    view: View, place: Place, findings: Sequence[Finding] = (), *, room: int = 320, context: int = 90
) -> Excerpt:
    """The findings among the words around them. Without any, the message's opening."""
    return excerpt_of(view, place, windows(view, place, findings, room=room, context=context), findings)


def windows(
    view: View, place: Place, findings: Sequence[Finding], *, room: int, context: int, opening: bool = False
) -> list[Span]:
    """Which words to show. They are the same whether or not the message is hidden."""
    text = view.turn(place).text
    found = _windows(text, [(finding.start, finding.end) for finding in findings], room, context)
    if opening and (first := found[0][0]):
        found.insert(0, (0, first if first <= room // 2 else _break_before(text, room // 8, room // 2)))
    return found


def excerpt_of(
    view: View, place: Place, shown: Sequence[Span], findings: Sequence[Finding], own: Sequence[OwnMark] = ()
) -> Excerpt:
    """Exactly these words, with the marks that fall in them."""
    text = view.text(place)
    findings = [each for each in findings if any(overlap(span, (each.start, each.end)) for span in shown)]
    own = [mark for mark in own if any(overlap(span, mark.stretch.span) for span in shown)]
    spans = marked_spans(findings, own)
    pieces: list[Piece] = []
    reached = 0
    for start, end in shown if text else ():
        skips = bool(text[reached:start].strip())
        pieces += [_GAP] * skips + cut(view, place, (start if skips else reached, end), spans)
        reached = end
    pieces += [_GAP] * bool(text[reached:].strip())
    return with_pieces(view, place, pieces, findings, own)


def marked_spans(findings: Iterable[Finding], own: Iterable[OwnMark] = ()) -> list[Span]:
    return [(finding.start, finding.end) for finding in findings] + [mark.stretch.span for mark in own]


def with_pieces(
    view: View, place: Place, pieces: list[Piece], findings: Iterable[Finding], own: Iterable[OwnMark] = ()
) -> Excerpt:
    names = [view.name(finding.code) for finding in findings] + [own_label(view, mark) for mark in own]
    role, patterns = view.turn(place).role, list(dict.fromkeys(names))
    unread = (
        t("In {language}, not read", language=name_of(view.unread[place])) if place in view.unread else ""
    )
    return Excerpt(place, role, view.speaker(place), pieces, view.is_hidden(place), patterns, unread)


def own_label(view: View, mark: OwnMark) -> str:
    """It always says that a person made this mark, and not the software."""
    names = [view.name(mark.code) if mark.code else "", view.clean(mark.label)]
    label = " · ".join(filter(None, names))
    return t("Marked by hand: {label}", label=label) if label else t("Marked by hand")


def cut(
    view: View, place: Place, window: Span, marks: Sequence[Span], hits: Sequence[Span] = ()
) -> list[Piece]:
    """One stretch of a message in pieces. Marks may overlap, and a search hit shows over a mark."""
    first, last = window
    # One byte a character keeps this linear however many spans overlap.
    kinds = bytearray(last - first)
    for value, spans in ((1, marks), (2, hits)):
        for start, end in spans:
            start, end = max(start, first) - first, min(end, last) - first
            if start < end:
                kinds[start:end] = bytes([value]) * (end - start)
    text, styles = view.text(place), view.styles(place)
    pieces = []
    for piece in _RUN.finditer(kinds):
        runs = _RUN.finditer(styles, first + piece.start(), first + piece.end())
        styled = [(with_placeholders(text[run.start() : run.end()]), STYLES[run[0][0]]) for run in runs]
        pieces.append(Piece(_KINDS[piece[0][0]], styled))
    return pieces


def _windows(text: str, spans: Sequence[Span], room: int, context: int) -> list[Span]:
    if len(text) <= room:
        return [(0, len(text))]
    if not spans:
        return [(0, _break_before(text, room // 2, room))]
    windows: list[Span] = []
    for start, end in sorted(spans):
        if sum(last - first for first, last in windows) >= room and start >= windows[-1][1]:
            break
        end = min(end, start + _LONGEST_QUOTE)
        first = _break_after(text, max(0, start - context), start)
        last = _break_before(text, end, _within_line(text, end, end + context))
        if windows and first <= windows[-1][1] + 1:
            first, earlier_last = windows.pop()
            last = max(last, earlier_last)
        windows.append((first, last))
        if last - first > room + _LONGEST_QUOTE:
            break
    if len(windows) == 1:
        # Room to spare goes to what was said next, in whole sentences.
        first, last = windows[0]
        limit = _within_line(text, last, first + room)
        if limit >= len(text) or text[limit] == "\n":
            return [(first, max(last, min(limit, len(text))))]
        ends = [end.start() + len(end[0].rstrip()) for end in _SENTENCE_END.finditer(text, last, limit)]
        return [(first, max([last, *ends]))]
    return windows


def _within_line(text: str, low: int, high: int) -> int:
    """Context ends with its line, since the next one is often a heading or a list."""
    newline = text.find("\n", low, high)
    return high if newline < 0 else newline


def _break_after(text: str, low: int, high: int) -> int:
    """The earliest start of a sentence between two offsets and on one line, or failing that of a word."""
    if (newline := text.rfind("\n", low, high)) >= 0 and (bullet := _BULLET.match(text, newline + 1, high)):
        return bullet.end()
    if low == 0:
        return 0
    found = _SENTENCE_END.search(text, low, high) or _SPACE.search(text, low, high)
    return found.end() if found else low


def _break_before(text: str, low: int, high: int) -> int:
    """The latest end of a sentence between two offsets, or failing that of a word."""
    if high >= len(text):
        return len(text)
    if text[high] == "\n":
        return high
    found = list(_SENTENCE_END.finditer(text, low - 1, high)) or list(_SPACE.finditer(text, low, high))
    return max(low, found[-1].start() + len(found[-1][0].rstrip())) if found else high
