"""Divides a conversation into windows, one for each request."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ...models import Turn
from .masking import Masker
from .pieces import Piece, compact_json

CONTEXT_MESSAGES = 3
# Together these stay under the function's `max_request_bytes`.
WINDOW_BYTES = 24_000
CONTEXT_BYTES_EACH = 3_900
# A passage this short cannot be what made an answer too long.
_SHORTEST_TO_SPLIT = 400

# Spans of each message, by turn.
Spans = Mapping[int, Sequence[tuple[int, int]]]


@dataclass(frozen=True)
class Window:
    context: tuple[Piece, ...]
    pieces: tuple[Piece, ...]

    def turns(self) -> list[dict[str, object]]:
        """All that leaves the device: no titles, times or speakers' names."""
        context = [piece.as_sent() | {"context": True} for piece in self.context]
        return context + [piece.as_sent() for piece in self.pieces]

    def transcript(self) -> str:
        """The message that Claude gets. The function writes the same one from `turns`."""
        return "\n".join(map(compact_json, self.turns()))

    def split(self) -> list["Window"]:
        """Two smaller windows, or none if this one cannot usefully be divided."""
        pieces = self.pieces
        if len(pieces) == 1:
            if pieces[0].end - pieces[0].start < _SHORTEST_TO_SPLIT:
                return []
            pieces = pieces[0].halves()
        first, second = pieces[: len(pieces) // 2], pieces[len(pieces) // 2 :]
        return [Window(self.context, first), Window(_as_context(self.context + first), second)]


def plan_windows(
    turns: Sequence[Turn], names: Iterable[str] = (), already_read: Spans | None = None
) -> list[Window]:
    """Windows that between them hold every character not yet read, once, masked."""
    masker = Masker(names)
    messages = [Piece.whole(number, turn.role, turn.text, masker) for number, turn in enumerate(turns)]
    unread = (
        piece
        for message in messages
        for span in gaps(message.end, (already_read or {}).get(message.turn, ()))
        for piece in _fitting(message.part(*span))
    )
    return [Window(_context_for(group[0], messages), tuple(group)) for group in _pack(unread)]


def gaps(length: int, read: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """The spans of a message that are still to be read."""
    if not read:
        return [(0, length)]
    missing, position = [], 0
    for start, end in [*sorted(read), (length, length)]:
        if start > position:
            missing.append((position, start))
        position = max(position, end)
    return missing


def _fitting(piece: Piece) -> Iterator[Piece]:
    if piece.size <= WINDOW_BYTES:
        yield piece
    else:
        for half in piece.halves():
            yield from _fitting(half)


def _pack(pieces: Iterable[Piece]) -> list[list[Piece]]:
    groups: list[list[Piece]] = []
    size = 0
    for piece in pieces:
        if not groups or size + piece.size > WINDOW_BYTES or not _follows(groups[-1][-1], piece):
            groups.append([])
            size = 0
        groups[-1].append(piece)
        size += piece.size
    return groups


def _follows(before: Piece, piece: Piece) -> bool:
    if piece.turn == before.turn:
        return piece.start == before.end
    return piece.turn == before.turn + 1 and piece.start == 0 and before.end == len(before.source)


def _context_for(first: Piece, messages: Sequence[Piece]) -> tuple[Piece, ...]:
    earlier = list(messages[max(0, first.turn - CONTEXT_MESSAGES) : first.turn])
    if first.start:
        earlier.append(messages[first.turn].part(max(0, first.start - CONTEXT_BYTES_EACH), first.start))
    return _as_context(earlier)


def _as_context(earlier: Sequence[Piece]) -> tuple[Piece, ...]:
    return tuple(map(_ending, earlier[-CONTEXT_MESSAGES:]))


def _ending(piece: Piece) -> Piece:
    """A long message serves as context by its end. It is read in full in its own window."""
    if piece.end - piece.start > CONTEXT_BYTES_EACH:
        piece = piece.part(piece.end - CONTEXT_BYTES_EACH, piece.end)
    while piece.size > CONTEXT_BYTES_EACH:
        piece = piece.part(piece.start + (piece.end - piece.start) // 8, piece.end)
    return piece
