"""Divides a conversation into windows, one for each request."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ...backends.base import MOST_WINDOW_BYTES
from ...models import Turn
from .masking import Masker
from .pieces import Piece, compact_json

CONTEXT_MESSAGES = 3
# Each of them may take this share of a window's size, on top of it.
_CONTEXT_SHARE = 0.1625
# A passage this short cannot be what made an answer too long.
_SHORTEST_TO_SPLIT = 400

# Spans of each message, by turn.
Spans = Mapping[int, Sequence[tuple[int, int]]]


@dataclass(frozen=True)
class Window:
    context: tuple[Piece, ...]
    pieces: tuple[Piece, ...]
    # The most bytes for each message of context.
    context_bytes: int

    def turns(self) -> list[dict[str, object]]:
        """All that leaves the device: no titles, times or speakers' names."""
        context = [piece.as_sent() | {"context": True} for piece in self.context]
        return context + [piece.as_sent() for piece in self.pieces]

    def transcript(self) -> str:
        """The message that the model gets. The function writes the same one from `turns`."""
        return "\n".join(map(compact_json, self.turns()))

    def split(self) -> list["Window"]:
        """Two smaller windows, or none if this one cannot usefully be divided."""
        pieces = self.pieces
        if len(pieces) == 1:
            if pieces[0].end - pieces[0].start < _SHORTEST_TO_SPLIT:
                return []
            pieces = pieces[0].halves()
        first, second = pieces[: len(pieces) // 2], pieces[len(pieces) // 2 :]
        context = _as_context(self.context + first, self.context_bytes)
        return [replace(self, pieces=first), replace(self, context=context, pieces=second)]

    def shrink(self) -> list["Window"]:
        """For a server that found the request itself too long: the halves, or the whole, with no context."""
        smaller = self.split() or ([self] if self.context else [])
        return [replace(each, context=()) for each in smaller]


def plan_windows(
    turns: Sequence[Turn],
    names: Iterable[str] = (),
    already_read: Spans | None = None,
    size: int = MOST_WINDOW_BYTES,
) -> list[Window]:
    """Windows that between them hold every character not yet read, once, masked."""
    masker = Masker(names)
    messages = [Piece.whole(number, turn.role, turn.text, masker) for number, turn in enumerate(turns)]
    unread = (
        piece
        for message in messages
        for span in _gaps(message.end, (already_read or {}).get(message.turn, ()))
        for piece in _fitting(message.part(*span), size)
    )
    each = round(size * _CONTEXT_SHARE)
    return [
        Window(_context_for(group[0], messages, each), tuple(group), each) for group in _pack(unread, size)
    ]


def single_window(note: str, names: Iterable[str]) -> Window:
    return Window((), (Piece.whole(0, "user", note, Masker(names)),), 0)


def turns_left(turns: Sequence[Turn], read: Spans) -> list[int]:
    """Those that have not been read to their end."""
    return [number for number, turn in enumerate(turns) if _gaps(len(turn.text), read.get(number, ()))]


def _gaps(length: int, read: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """The spans of a message that are still to be read."""
    if not read:
        return [(0, length)]
    missing, position = [], 0
    for start, end in [*sorted(read), (length, length)]:
        if start > position:
            missing.append((position, start))
        position = max(position, end)
    return missing


def _fitting(piece: Piece, most: int) -> Iterator[Piece]:
    if piece.size <= most:
        yield piece
    else:
        for half in piece.halves():
            yield from _fitting(half, most)


def _pack(pieces: Iterable[Piece], most: int) -> list[list[Piece]]:
    groups: list[list[Piece]] = []
    size = 0
    for piece in pieces:
        if not groups or size + piece.size > most or not _follows(groups[-1][-1], piece):
            groups.append([])
            size = 0
        groups[-1].append(piece)
        size += piece.size
    return groups


def _follows(before: Piece, piece: Piece) -> bool:
    if piece.turn == before.turn:
        return piece.start == before.end
    return piece.turn == before.turn + 1 and piece.start == 0 and before.end == len(before.source)


def _context_for(first: Piece, messages: Sequence[Piece], most: int) -> tuple[Piece, ...]:
    earlier = list(messages[max(0, first.turn - CONTEXT_MESSAGES) : first.turn])
    if first.start:
        earlier.append(messages[first.turn].part(max(0, first.start - most), first.start))
    return _as_context(earlier, most)


def _as_context(earlier: Sequence[Piece], most: int) -> tuple[Piece, ...]:
    return tuple(_ending(piece, most) for piece in earlier[-CONTEXT_MESSAGES:])


def _ending(piece: Piece, most: int) -> Piece:
    """A long message serves as context by its end. It is read in full in its own window."""
    if piece.end - piece.start > most:
        piece = piece.part(piece.end - most, piece.end)
    while piece.size > most:
        piece = piece.part(piece.start + (piece.end - piece.start) // 8, piece.end)
    return piece
