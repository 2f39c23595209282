"""The one loop that sends windows to a back end, tries again and notes what was sent."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from ...backends.base import Backend, Question, ReadFailed
from .windows import Window

# These say something about one window, so the others may still succeed. Any other failure would repeat.
ABOUT_ONE_WINDOW = {"refused", "malformed", "cut-off", "no-room"}
# So many answers cut off even for the shortest passage, before any whole one, show that none will fit.
_HOPELESS = 2

Progress = Callable[[int, int], object]


class Patience(NamedTuple):
    """How often a busy service is tried again, if it asks for no longer a pause than this."""

    retries: int = 0
    longest_pause: float = 0


class Subject(ABC):
    """What is read: a conversation, or a check-in's note."""

    def __init__(self, windows: Sequence[Window]) -> None:
        self.windows = windows
        # Those that left, or may have, whether or not an answer came back.
        self.sent: list[Window] = []

    @abstractmethod
    def question(self, window: Window) -> Question: ...

    @abstractmethod
    def take(self, answer: object, window: Window) -> None:
        """Keep an answer, or raise ReadFailed."""

    def smaller(self, window: Window, failure: str) -> list[Window]:
        """What to send in place of a window that failed. It never holds text that the window did not."""
        return []


Each = TypeVar("Each", bound=Subject)


class Read(Generic[Each]):
    """One attempt at its subjects' windows. Nothing else is ever sent, so they serve as the preview."""

    def __init__(self, subjects: Sequence[Each], backend: Backend, patience: Patience) -> None:
        self.subjects, self.backend, self._patience = subjects, backend, patience
        self.waiting = deque((subject, window) for subject in subjects for window in subject.windows)
        self.failure: ReadFailed | None = None
        self._in_flight: set[asyncio.Task[None]] = set()
        self._stopped = False
        self._done = self._answered = self._cut_off = 0

    async def run(self, progress: Progress = lambda done, total: None) -> None:
        """`progress` gets the number of windows dealt with, and the number in all."""
        try:
            while self._in_flight or (self.waiting and not self._stopped):
                # The first goes alone: it fills the prompt cache, and a host that says no gets no more text.
                room = (self.backend.at_a_time if self._answered else 1) - len(self._in_flight)
                for _ in range(0 if self._stopped else min(room, len(self.waiting))):
                    self._in_flight.add(asyncio.ensure_future(self._read(*self.waiting.popleft())))
                progress(self._done, self._done + len(self._in_flight) + len(self.waiting))
                ended, _ = await asyncio.wait(self._in_flight, return_when=asyncio.FIRST_COMPLETED)
                self._in_flight -= ended
                for task in ended:
                    if not task.cancelled():
                        task.result()
        except BaseException:
            self.cancel()
            raise

    def cancel(self) -> None:
        self.failure, self._stopped = ReadFailed("cancelled"), True
        for task in self._in_flight:
            task.cancel()

    async def _read(self, subject: Each, window: Window) -> None:
        try:
            subject.take(await self._ask(subject, window), window)
            self._answered += 1
        except ReadFailed as failure:
            if smaller := subject.smaller(window, failure.id):
                self.waiting.extendleft((subject, each) for each in reversed(smaller))
                return
            self._cut_off += failure.id in ("cut-off", "no-room")
            if not self._stopped:
                hopeless = self._cut_off >= _HOPELESS and not self._answered
                self.failure, self._stopped = failure, hopeless or failure.id not in ABOUT_ONE_WINDOW
        self._done += 1

    async def _ask(self, subject: Each, window: Window, tries: int = 1) -> object:
        question = subject.question(window)
        await self.backend.reach(question.route)
        subject.sent.append(window)
        try:
            return await self.backend.ask(question)
        except ReadFailed as failure:
            if not failure.sent:
                subject.sent.remove(window)
            pause, (retries, longest) = failure.retry_after or tries, self._patience
            if failure.id != "unavailable" or tries > retries or pause > longest:
                raise
            await asyncio.sleep(pause)
            if self._stopped:
                raise
        return await self._ask(subject, window, tries + 1)
