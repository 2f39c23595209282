"""From ground truth to what a head is fitted on: each labelled message as a bag of sentences."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, get_args

import numpy

from ...backends.onnx import OnnxRuntime
from ...codebook import Codes
from ...models.codebook import Code, Setting
from ...models.heads import VECTOR
from ...models.reader import Window
from ...models.research import GoldRow
from ...readers.learned.heads import head_of
from ...readers.learned.marks import Scored, markable
from ...readers.learned.survey import Scores, Survey
from ...wording import english
from ..gold import by_conversation, conversations
from .fitting import Bags

_UNDESCRIBED = english("A code that was learned from your own labels.")


class Example(NamedTuple):
    row: int
    # Those that the code could be given to. Each one's scores are followed by its vector.
    sentences: list[Scored]


def bare_code(id: str, rows: Sequence[GoldRow]) -> Code:
    """A code that no codebook describes. Its labels alone say whose it is, and whether fiction counts."""
    roles = Counter(row.role for row in rows if id in row.present)
    return Code(
        id=id,
        codebook="trained",
        scope=max(roles, key=roles.__getitem__, default="assistant"),
        name=id,
        why=_UNDESCRIBED,
        definition=_UNDESCRIBED,
        allow=list(get_args(Setting)),
    )


def is_labelled(row: GoldRow, code: Code) -> bool:
    return row.role == code.scope and code.id in (*row.present, *row.absent)


def groups_of(rows: Sequence[GoldRow]) -> tuple[str, list[object]]:
    """What is held out together. Smaller units serve only where there are not two of the larger."""
    chats: list[object] = [
        at if row.conversation is None else (row.conversation,) for at, row in enumerate(rows)
    ]
    groups = [row.group or chat for row, chat in zip(rows, chats, strict=True)]
    labelled = [at for at, row in enumerate(rows) if row.present or row.absent]
    choices = (
        ("groups", groups, any(row.group for row in rows)),
        ("conversations", chats, any(row.conversation is not None for row in rows)),
    )
    for unit, keys, given in choices:
        if given and len({keys[at] for at in labelled}) > 1:
            return unit, keys
    return "messages", list(range(len(rows)))


def encode(
    rows: Sequence[GoldRow], codes: Codes, runtime: OnnxRuntime, progress: Callable[[float], None]
) -> dict[str, list[Example]]:
    """Messages are cut and read as in any other read, so a head meets in use what it met here."""

    def scores_and_vectors(windows: Sequence[Window]) -> list[Scores]:
        return [list(numpy.hstack([each.scores, each.vectors])) for each in runtime.features(windows)]

    def own_codes(row: GoldRow) -> Codes:
        return {id: code for id, code in codes.items() if is_labelled(row, code)}

    positions, chats = by_conversation(rows), [chat for _, chat in conversations(rows)]
    survey = Survey(chats, codes, wanted=lambda chat, turn: bool(own_codes(rows[positions[chat][turn]])))
    read: dict[int, dict[str, list[Scored]]] = defaultdict(dict)
    for chat, turn, sentences in survey.sentences(scores_and_vectors):
        at = positions[chat][turn]
        for code, own in markable(chats[chat].turns[turn], sentences, own_codes(rows[at])):
            read[at][code.id] = own
        progress(survey.read / survey.total)
    return {
        id: [Example(at, read[at].get(id, [])) for at, row in enumerate(rows) if is_labelled(row, code)]
        for id, code in codes.items()
    }


def bags_of(code: Code, examples: Sequence[Example], rows: Sequence[GoldRow]) -> Bags:
    """Every example must have a sentence."""
    table: Any = numpy.array([each.scores for example in examples for each in example.sentences])
    shipped = head_of(code)
    return Bags(
        vectors=table[:, -VECTOR:],
        shipped=table[:, shipped.column] - shipped.threshold if shipped else None,
        sizes=numpy.array([len(example.sentences) for example in examples]),
        present=numpy.array([code.id in rows[example.row].present for example in examples]),
        suspect=numpy.array([flag for each in examples for flag in _suspects(code, each, rows[each.row])]),
    )


def _suspects(code: Code, example: Example, row: GoldRow) -> list[bool]:
    """The sentences that the label may be about: those of its passages, or else any."""
    passages = [passage for passage in row.passages if passage.code == code.id]
    inside = [
        any(passage.start < each.span[1] and each.span[0] < passage.end for passage in passages)
        for each in example.sentences
    ]
    return inside if any(inside) else [True] * len(inside)
