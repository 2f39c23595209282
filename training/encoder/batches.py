"""Draws each epoch's examples, and packs them into tensors."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from secondlook.backends.onnx import token_rows
from secondlook.models import Role

from ..dataset import development
from ..dataset.labels import CRISIS, Passage
from .examples import ABSENT, Example, examples_of, roughened

_TOKENS_IN_A_BATCH = 1600
# A sentence that is known to lack more labels than this was judged against all the codes.
_MOST_PACK_LABELS = 15

# Examples, and the share of them that each epoch draws.
Pool = tuple[list[Example], float]


@dataclass(frozen=True)
class Batch:
    """Of one speaker, and of about one length."""

    examples: Sequence[Example]
    ids: Tensor
    # The number of each token's piece: context is 0, and padding -1.
    pieces: Tensor

    @property
    def role(self) -> Role:
        return self.examples[0].role


def pool(passages: Iterable[Passage], share: float, weight: float = 1.0) -> Pool:
    training = (each for each in passages if not development.is_validation(each.group))
    examples = (example for each in training for example in examples_of(each, weight))
    return [each for each in examples if each.targets.any()], share


def pools() -> list[Pool]:
    notes, short, exchanges = list[Passage](), list[Passage](), list[Passage]()
    for passage in development.written():
        if "-notes" in passage.group:
            notes.append(replace(passage, known=passage.known | set(CRISIS[:3])))
        else:
            (short if passage.source == "single-messages" else exchanges).append(passage)
    return [
        pool(development.labelled(), 0.6),
        pool(exchanges, 1.0),
        pool(short, 0.3, 0.8),
        pool(notes, 1.0, 2.5),
        pool((each for _, each in development.crisis_messages()), 1.0),
        pool(development.judged(), 0.08, 0.6),
        pool(development.ordinary(), 0.1),
    ]


def drawn(data: Sequence[Pool], chance: Random) -> list[Example]:
    chosen = [
        each for examples, share in data for each in chance.sample(examples, round(share * len(examples)))
    ]
    contexts: dict[Role, list[str]] = {"assistant": [], "user": []}
    fillers: dict[Role, list[Example]] = {"assistant": [], "user": []}
    for each in chosen:
        if each.context:
            contexts[each.role].append(each.context)
        if each.targets.max() == ABSENT and each.targets.sum(1).min() > _MOST_PACK_LABELS:
            fillers[each.role].append(each)
    return [
        roughened(each, chance, chance.choice(contexts[each.role]), chance.choice(fillers[each.role]))
        for each in chosen
    ]


def batches(examples: Iterable[Example], tokenizer: Tokenizer) -> list[Batch]:
    def tokens(example: Example) -> tuple[list[int], list[int]]:
        return token_rows(
            [tokenizer.encode(each, add_special_tokens=False).ids for each in example.window.pieces]
        )

    groups: list[list[tuple[Example, list[int], list[int]]]] = []
    rows = [(example, *tokens(example)) for example in examples]
    for row in sorted(rows, key=lambda row: (row[0].role, len(row[1]))):
        last = groups[-1] if groups else []
        if last and last[0][0].role == row[0].role and (len(last) + 1) * len(row[1]) <= _TOKENS_IN_A_BATCH:
            last.append(row)
        else:
            groups.append([row])
    return [
        Batch(own, _padded(ids, 0), _padded(pieces, -1))
        for own, ids, pieces in (zip(*group, strict=True) for group in groups)
    ]


def _padded(rows: Iterable[list[int]], filler: int) -> Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=filler)
