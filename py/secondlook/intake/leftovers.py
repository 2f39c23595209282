"""Holds the text of the input against the turns made from it, and gives what no turn accounts for."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from io import SEEK_END
from itertools import islice, pairwise

from ..models import Conversation
from .build import whole_characters
from .entities import with_whole_words
from .file import File, Run
from .passages import LINE, Passage, passages
from .sources import Source

# What ends a speaker's label, a clock stamp or a cell.
SEPARATOR = re.compile(r"[:：,;\t\]>|]| [-–—] ")
_WRAPPING = ' \t\n\xa0\u202f"*_'
_LONGEST_LABEL, _MOST_LABELS = 40, 1000
_REPEATED = -1
_CHARACTERS_PER_STEP = 100_000
# Of input that was refused, which may be of any size.
_MOST_REFUSED = 20_000_000


@dataclass
class Leftover:
    passage: Passage
    # The nearest turns before and after it in its file, counted through all conversations.
    before: int | None = None
    after: int | None = None


class Ledger:
    """Which turn each piece of text went into. It holds hashes, since the text may fill the memory."""

    def __init__(self, conversations: Iterable[Conversation]) -> None:
        self._places: dict[int, int] = {}
        self._titles: dict[int, int] = {}
        # The place of each conversation's first turn, and then the number of all turns.
        self._starts = [0]
        for conversation in conversations:
            start = self._starts[-1]
            self._titles[hash(conversation.title)] = start
            self._starts.append(start + len(conversation.turns))
            for place, turn in enumerate(conversation.turns, start):
                for piece in re.findall(LINE, turn.text) if conversation.from_text else [turn.text]:
                    # A chatbot's quotation must not stand in for the words that it quotes.
                    quotes = turn.role == "assistant" and piece.lstrip().startswith(('"', "*", "_"))
                    key = hash(piece.strip() if quotes else piece.strip(_WRAPPING))
                    self._places[key] = place if self._places.get(key, place) == place else _REPEATED

    @property
    def is_empty(self) -> bool:
        return not self._places

    def nearest(self, leftover: Leftover) -> tuple[int, int]:
        """The conversation and the turn. Where nothing tells, it may be the newest thing of all."""
        titled = self._titles.get(hash(leftover.passage.text.strip()))
        choices = (titled, leftover.before, leftover.after, self._starts[-1] - 1)
        place = next(place for place in choices if place is not None)
        index = bisect_right(self._starts, place) - 1
        return index, place - self._starts[index]

    def leftovers(
        self, source: Source, matters: Callable[[str], bool], password: str | None = None
    ) -> Iterator[Leftover | None]:
        """Each passage that matters and is in no turn as it stands. None marks a moment to pause."""
        size = source.stream.seek(0, SEEK_END)
        file = File(whole_characters(source.name), source.stream, size, Run(password))
        waiting: list[Leftover] = []
        # Labels and buttons come up again and again.
        harmless: set[str] = set()
        name, before, read, paused = "", None, 0, 0
        for passage in passages(file, source.trace):
            if passage.file != name:
                yield from waiting
                name, before, waiting = passage.file, None, []
            place, rest = self._find(with_whole_words(passage.text))
            if rest and rest not in harmless:
                if matters(rest):
                    waiting.append(Leftover(passage._replace(text=rest), before))
                elif len(rest) < _LONGEST_LABEL and len(harmless) < _MOST_LABELS:
                    harmless.add(rest)
            if place not in (None, _REPEATED):
                for leftover in waiting:
                    leftover.after = place
                    yield leftover
                before, waiting = place, []
            read += len(passage.text) + 50
            if read > _MOST_REFUSED and self.is_empty:
                break
            if read > paused + _CHARACTERS_PER_STEP:
                paused = read
                yield None
        yield from waiting

    def _find(self, text: str) -> tuple[int | None, str]:
        """The turn that a passage ends with or holds in a cell, and what is left of the passage."""
        for whole in (text.strip(), text.strip(_WRAPPING)):
            if (place := self._places.get(hash(whole))) is not None:
                return place, ""
        cuts = [0, *(found.end() for found in islice(SEPARATOR.finditer(text, 0, 300), 10))]
        # Some exports put a word such as "Prompted" first.
        for cut in [*cuts[1:], len(text.split(None, 1)[0]) + 1 if text.strip() else 0]:
            if (place := self._places.get(hash(text[cut:].strip(_WRAPPING)))) is not None:
                # The rest is a label, unless a last word happens to be a whole message elsewhere.
                return place, text if text.count(" ", 0, cut) > 2 or cut not in cuts else ""
        for start, end in pairwise(cuts):
            if (place := self._places.get(hash(text[start : end - 1].strip(_WRAPPING)))) is not None:
                return place, text
        return None, text
