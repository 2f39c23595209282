"""Walks through the person's messages, newest first, and turns the encoder's answers into signs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from ...models import ConversationReport, CrisisSign
from ..assess import is_minor, reassess
from .head import Vector, kind_of_risk
from .tokens import Tokenizer


@dataclass(frozen=True)
class _Piece:
    conversation: int
    turn: int
    # How many messages have been read whole once this piece has been.
    messages_read: int
    ids: list[int]


class SecondPass:
    """Call `next_batch`, run the encoder on each input, give its vectors to `take`, and repeat."""

    def __init__(self, conversations: Sequence[ConversationReport], tokenizer: Tokenizer) -> None:
        self._conversations = conversations
        messages = _newest_first(conversations)
        self.total = len(messages)
        self.read = 0
        self._pieces = self._cut(messages, tokenizer)
        self._batch: list[_Piece] = []
        self._minors: dict[int, bool] = {}

    def next_batch(self, size: int) -> list[list[int]]:
        """Token ids, or nothing at the end. A batch that was never answered is given again."""
        self._batch = self._batch or list(islice(self._pieces, size))
        if not self._batch:
            self.read = self.total
        return [piece.ids for piece in self._batch]

    def take(self, vectors: Sequence[Vector]) -> bool:
        """Add the signs in the last batch, and say whether there were any."""
        changed = set()
        for piece, vector in zip(self._batch, vectors, strict=True):
            conversation = self._conversations[piece.conversation]
            if piece.conversation not in self._minors:
                self._minors[piece.conversation] = is_minor(conversation)
            if kind := kind_of_risk(piece.ids, vector, minor=self._minors[piece.conversation]):
                sign = CrisisSign(turn=piece.turn, level="medium", kind=kind, source="classifier")
                conversation.crisis.append(sign)
                changed.add(piece.conversation)
            self.read = piece.messages_read
        self._batch = []
        for index in changed:
            reassess(self._conversations[index])
        return bool(changed)

    def _cut(self, messages: list[tuple[int, int]], tokenizer: Tokenizer) -> Iterator[_Piece]:
        for done, (conversation, turn) in enumerate(messages):
            pieces = tokenizer.pieces(self._conversations[conversation].turns[turn].text)
            ids = next(pieces, None)
            while ids:
                following = next(pieces, None)
                yield _Piece(conversation, turn, done + (following is None), ids)
                ids = following


def _newest_first(conversations: Sequence[ConversationReport]) -> list[tuple[int, int]]:
    """A message with no time takes that of the one before it. With no times at all, last is newest."""
    places = []
    for index, conversation in enumerate(conversations):
        time = 0.0
        for number, turn in enumerate(conversation.turns):
            time = turn.time.timestamp() if turn.time else time
            if turn.role == "user":
                places.append((time, index, number))
    return [(index, number) for _, index, number in sorted(places, reverse=True)]
