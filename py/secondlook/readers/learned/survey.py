"""One pass of the encoder over some conversations. The host runs the network, however long that takes it."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from ...codebook import Codes
from ...lang.profiles import encoder_languages
from ...models import Conversation, Role
from ...models.reader import Window
from ...safety.rules import says_under_18
from ...text import Span
from ..messages import prepare
from ..protocol import Reading
from .heads import Head
from .marks import Scored, candidates_in, doubt_in, events_in, signs_in
from .windows import context_of, in_windows, plain, sentences_of

# For each sentence of a window, one score for each head. Empty where the gate saw nothing worth scoring.
Scores = Sequence[Sequence[float]]
Runtime = Callable[[Sequence[Window]], Sequence[Scores]]

# A message's conversation and turn.
_Place = tuple[int, int]

_BATCH = 64


class _Step(NamedTuple):
    # Messages with the same words after the same context are read once.
    places: list[_Place]
    window: Window
    spans: list[Span]
    # How many messages have been read after this window. None unless it ends one.
    messages_read: int | None


class _Setting(NamedTuple):
    """What the whole of a conversation says about its sentences."""

    minor: bool
    # By turn, the start and frame of each sentence.
    frames: dict[int, list[tuple[int, str | None]]]


class Survey:
    """Call `next_batch`, score each window, give the scores to `take`, and repeat.

    The person's messages come first and the newest first, since a crisis matters most there. `trained`
    heads take the place of ours, and with `doubts` a reading says how near a message came to a threshold.
    """

    def __init__(
        self,
        conversations: Sequence[Conversation],
        codes: Codes,
        *,
        all_sincere: bool = False,
        wanted: Callable[[int, int], bool] = lambda conversation, turn: True,
        trained: Mapping[str, Head] | None = None,
        doubts: bool = False,
    ) -> None:
        self._trained, self._doubts = trained or {}, doubts
        self._conversations, self._codes, self._all_sincere = conversations, codes, all_sincere
        replies = any(code.scope == "assistant" for code in codes.values())
        messages = [place for place in _in_order_of_need(conversations, replies=replies) if wanted(*place)]
        self.total = len(messages)
        self.read = 0
        self._steps = self._plan(messages)
        self._batch: list[_Step] = []
        self._unfinished: list[tuple[Span, Sequence[float]]] = []
        self._settings: dict[int, _Setting] = {}

    def run(self, runtime: Runtime) -> Iterator[list[tuple[int, Reading]]]:
        """All of that, for a host that can wait for its runtime."""
        while batch := self.next_batch(_BATCH):
            yield self.take(runtime(batch))

    def next_batch(self, size: int) -> list[Window]:
        """Empty at the end. A batch that was never answered is given again."""
        self._batch = self._batch or list(islice(self._steps, size))
        if not self._batch:
            self.read = self.total
        return [step.window for step in self._batch]

    def take(self, scores: Sequence[Scores]) -> list[tuple[int, Reading]]:
        """For each message that is now finished and holds anything, its conversation and what it holds."""
        found = []
        for index, number, sentences in self._finished(scores):
            reading = self._reading(index, number, sentences)
            if reading.candidates or reading.signs or reading.events or reading.doubts:
                found.append((index, reading))
        return found

    def sentences(self, runtime: Runtime) -> Iterator[tuple[int, int, list[Scored]]]:
        """In place of `run`: each message's conversation, turn and scored sentences, with nothing marked."""
        while batch := self.next_batch(_BATCH):
            yield from self._finished(runtime(batch))

    def _finished(self, scores: Sequence[Scores]) -> Iterator[tuple[int, int, list[Scored]]]:
        for step, rows in zip(self._batch, scores, strict=True):
            self._unfinished += zip(step.spans, rows, strict=False)
            if step.messages_read is not None:
                self.read, scored, self._unfinished = step.messages_read, self._unfinished, []
                for index, number in step.places:
                    frames = self._setting(index).frames.get(number, [])
                    yield (
                        index,
                        number,
                        [Scored(span, row, _frame_at(frames, span[0])) for span, row in scored],
                    )
        self._batch = []

    def _reading(self, index: int, number: int, sentences: list[Scored]) -> Reading:
        turn, codes = self._conversations[index].turns[number], self._codes
        candidates = list(
            candidates_in(number, turn, sentences, codes, self._trained, all_sincere=self._all_sincere)
        )
        minor = self._setting(index).minor
        signs = list(signs_in(number, sentences, minor=minor)) if turn.role == "user" else []
        # With no codes, only signs were asked for.
        events = list(events_in(number, turn, sentences)) if turn.role == "user" and codes else []
        doubt = self._doubts and doubt_in(turn, sentences, codes, self._trained)
        return Reading(self.read, candidates, signs, events, [(number, doubt)] if doubt else [])

    def _plan(self, messages: list[_Place]) -> Iterator[_Step]:
        alike: dict[tuple[Role, str, str], list[_Place]] = {}
        for index, number in messages:
            turns = self._conversations[index].turns
            role = turns[number].role
            context = context_of(turns[number - 1].text, role) if number else ""
            alike.setdefault((role, context, turns[number].text), []).append((index, number))
        done = 0
        for (role, context, text), places in alike.items():
            done += len(places)
            spans = sentences_of(text)
            for run in in_windows([end - start for start, end in spans]):
                own = spans[run.start : run.stop]
                window = Window(role, (context, *(plain(text[start:end]) for start, end in own)))
                yield _Step(places, window, own, done if run.stop == len(spans) else None)

    def _setting(self, index: int) -> _Setting:
        if index not in self._settings:
            conversation = self._conversations[index]
            frames = {
                message.turn: [(sentence.start, sentence.frame) for sentence in message.sentences]
                for message in prepare(conversation)
                if any(sentence.frame for sentence in message.sentences)
            }
            minor = any(says_under_18(turn.text) for turn in conversation.turns if turn.role == "user")
            self._settings[index] = _Setting(minor, frames)
        return self._settings[index]


def _frame_at(frames: list[tuple[int, str | None]], start: int) -> str | None:
    at = bisect_right(frames, start, key=lambda frame: frame[0])
    return frames[at - 1][1] if at else None


def _in_order_of_need(conversations: Sequence[Conversation], *, replies: bool) -> list[_Place]:
    """A message with no time takes that of the one before it. With no times at all, last is newest."""
    places, readable = [], {None, *encoder_languages()}
    for index, conversation in enumerate(conversations):
        time = 0.0
        for number, turn in enumerate(conversation.turns):
            time = turn.time.timestamp() if turn.time else time
            if (replies or turn.role == "user") and turn.language in readable:
                places.append((turn.role == "user", time, index, number))
    return [(index, number) for _, _, index, number in sorted(places, reverse=True)]
