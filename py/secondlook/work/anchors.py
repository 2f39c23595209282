"""Between the stable ids that commands hold and the places where those words are shown now."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from hashlib import sha256

from ..models import Conversation, Turn
from ..models.commands import Command, Join, Passage, Reassign, Split, Swap
from ..models.work import Place, Stretch
from .layout import Layout


def fingerprint(turn: Turn) -> str:
    """The speaker is no part of it, since that can be corrected."""
    said = f"{turn.time.isoformat() if turn.time else ''}\n{turn.text}"
    return sha256(said.encode(errors="surrogatepass")).hexdigest()[:16]


class MessageIds:
    """The id of each message as it was read. Repeats of a message are numbered."""

    def __init__(self, conversations: Sequence[Conversation]) -> None:
        self.conversations = conversations

    @cached_property
    def ids(self) -> list[list[str]]:
        seen: Counter[str] = Counter()

        def numbered(id: str) -> str:
            seen[id] += 1
            return id if seen[id] == 1 else f"{id}-{seen[id]}"

        return [[numbered(fingerprint(turn)) for turn in each.turns] for each in self.conversations]

    @cached_property
    def places(self) -> dict[str, Place]:
        return {id: (index, turn) for index, ids in enumerate(self.ids) for turn, id in enumerate(ids)}


class Anchors:
    """An id that names no message here, as can happen with another export, stands for nothing."""

    def __init__(self, ids: MessageIds, log: Iterable[Command] = ()) -> None:
        self._ids = ids
        self._layouts: dict[int, Layout] = {}
        # The conversations that a correction names.
        self.corrected: set[int] = set()
        for command in log:
            self._correct(command)

    def layout(self, index: int) -> Layout:
        if index not in self._layouts:
            self._layouts[index] = Layout(self._ids.conversations[index])
        return self._layouts[index]

    def conversation_id(self, index: int) -> str:
        return self._ids.ids[index][0]

    def conversations(self, ids: Iterable[str]) -> set[int]:
        return {place[0] for id in ids if (place := self._ids.places.get(id))}

    def passage(self, stretch: Stretch) -> Passage:
        (index, turn), (start, end) = stretch
        layout = self.layout(index)
        offset = layout.cuts[turn].start
        source = layout.source_at(offset + start)
        shift = offset - layout.starts[source]
        return Passage(message=self._ids.ids[index][source], start=start + shift, end=end + shift)

    def passages(self, stretches: Iterable[Stretch]) -> list[Passage]:
        return [self.passage(stretch) for stretch in stretches]

    def locate(self, passages: Iterable[Passage]) -> list[Stretch]:
        """A passage that a split has cut through is in two places."""
        found = []
        for passage in passages:
            if where := self._offset(passage):
                index, start = where
                spans = self.layout(index).spans(start, start + passage.end - passage.start)
                found += [Stretch((index, turn), span) for turn, span in spans]
        return found

    def _offset(self, passage: Passage) -> tuple[int, int] | None:
        if place := self._ids.places.get(passage.message):
            return place[0], self.layout(place[0]).starts[place[1]] + passage.start
        return None

    def _correct(self, command: Command) -> None:
        if isinstance(command, Swap):
            for index in self.conversations(command.conversations):
                self.corrected.add(index)
                self.layout(index).swap(command.swapped)
        elif isinstance(command, Reassign | Split | Join) and (where := self._offset(command.at)):
            index, offset = where
            self.corrected.add(index)
            if isinstance(command, Join):
                self.layout(index).join(offset)
            elif isinstance(command, Split):
                self.layout(index).split(offset, command.role)
            else:
                self.layout(index).reassign(offset, command.role)
