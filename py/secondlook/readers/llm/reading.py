"""Runs a read, a few windows at a time, and remembers what has been read so that a retry sends the rest."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field

from ...models import Candidate, ConversationReport
from ...pipeline import Settings
from .answers import add_candidates, candidates_from
from .request import ReadFailed
from .windows import Window, gaps, plan_windows

AT_A_TIME = 3
# After these the other windows may still succeed. Any other failure would only repeat, so the read stops.
_ONE_WINDOW_ONLY = {"refused", "malformed"}

# Takes a window and whether to ask for labels only. Returns Claude's parsed answer, or raises ReadFailed.
Send = Callable[[Window, bool], Awaitable[object]]


@dataclass
class Coverage:
    """What Claude has read of one conversation."""

    index: int
    conversation: ConversationReport
    spans: dict[int, list[tuple[int, int]]] = field(default_factory=dict)

    def windows(self, names: Iterable[str]) -> list[Window]:
        return plan_windows(self.conversation.turns, names, self.spans)

    def mark(self, window: Window) -> None:
        for piece in window.pieces:
            self.spans.setdefault(piece.turn, []).append((piece.start, piece.end))

    def missing(self) -> list[int]:
        """The turns that have not been read to their end."""
        turns = enumerate(self.conversation.turns)
        return [number for number, turn in turns if gaps(len(turn.text), self.spans.get(number, ()))]


class Read:
    """One attempt at everything that is missing. It keeps what it got, however it ends."""

    def __init__(self, coverages: Sequence[Coverage], names: Sequence[str], settings: Settings) -> None:
        self.waiting = deque(
            (coverage, window) for coverage in coverages for window in coverage.windows(names)
        )
        self.failure: ReadFailed | None = None
        self._coverages = coverages
        self._settings = settings
        self._found: dict[int, list[Candidate]] = {}
        self._in_flight: set[asyncio.Task[None]] = set()
        self._stopped = False
        self._done = 0

    async def run(self, send: Send, progress: Callable[[int, int], object]) -> None:
        """`progress` gets the number of windows dealt with, and the number in all."""
        try:
            while self._in_flight or (self.waiting and not self._stopped):
                # The first goes alone: it fills the prompt cache, and a host that says no gets no more text.
                room = (AT_A_TIME if self._done else 1) - len(self._in_flight)
                for _ in range(0 if self._stopped else min(room, len(self.waiting))):
                    self._in_flight.add(asyncio.ensure_future(self._read(*self.waiting.popleft(), send)))
                progress(self._done, self._done + len(self._in_flight) + len(self.waiting))
                ended, _ = await asyncio.wait(self._in_flight, return_when=asyncio.FIRST_COMPLETED)
                self._in_flight -= ended
                for task in ended:
                    if not task.cancelled():
                        task.result()
        finally:
            self._abandon()
            for coverage in self._coverages:
                if coverage.index in self._found:
                    add_candidates(coverage.conversation, self._found[coverage.index], self._settings)

    def cancel(self) -> None:
        self.failure = ReadFailed("cancelled")
        self._abandon()

    def _abandon(self) -> None:
        self._stopped = True
        for task in self._in_flight:
            task.cancel()

    async def _read(self, coverage: Coverage, window: Window, send: Send) -> None:
        try:
            answer = await send(window, coverage.conversation.in_crisis)
            candidates = candidates_from(answer, window, self._settings.codes)
        except ReadFailed as failure:
            if failure.id == "cut-off" and (halves := window.split()):
                self.waiting.extendleft((coverage, half) for half in reversed(halves))
                return
            if not self._stopped:
                self.failure = failure
                self._stopped = failure.id not in _ONE_WINDOW_ONLY
        else:
            self._found.setdefault(coverage.index, []).extend(candidates)
            coverage.mark(window)
        self._done += 1
