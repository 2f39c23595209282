"""Trains the encoder that ships: on the labels, on the teacher's hints, and its gate on its own heads."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cosine_similarity

from ..dataset.labels import CRISIS, codes_of
from . import teacher
from .batches import Batch, Pool
from .fit import fit
from .losses import EXAMPLES_IN_A_BATCH, label_loss
from .model import LABELS, Encoder, members

_LAYER_RATE, _HEAD_RATE = 1e-4, 1.5e-3
_GATED = [LABELS.index(code) for code in codes_of("assistant")]
_CRISIS = [LABELS.index(label) for label in CRISIS]
# Scores are divided by this before they are imitated, so that the doubts count and not only the verdict.
_SOFTENING = 2.0
_WEIGHTS = {"gate": 0.5, "teacher's scores": 0.75, "teacher's vectors": 1.0}


def train(
    model: Encoder,
    tokenizer: Tokenizer,
    data: Sequence[Pool],
    hints: Mapping[str, teacher.Hint],
    epochs: int,
    checkpoint: Path,
) -> None:
    to_teacher = nn.Linear(model.width, teacher.WIDTH)
    both = nn.ModuleDict({"encoder": model, "to_teacher": to_teacher})
    heads = nn.ModuleList([model.heads, model.gate, model.kinds, to_teacher])
    rates = [(heads.parameters(), _HEAD_RATE), (model.norm.parameters(), _LAYER_RATE / 2)]
    # Lower layers move less, which keeps the languages aligned.
    for depth, layer in enumerate(model.layers):
        rates.append((layer.parameters(), _LAYER_RATE * min(1, 0.5 + depth / 8)))

    def loss_of(batch: Batch) -> Tensor:
        gate, scores, vectors = model(batch.ids, batch.pieces, batch.role)
        if batch.role == "assistant":
            real = members(batch.pieces).sum(-1) > 0
            extra = _WEIGHTS["gate"] * _gate_loss(gate[real], scores[real])
        else:
            extra = _hint_loss(scores, to_teacher(vectors), batch, hints)
        return (label_loss(scores, batch) + extra) / EXAMPLES_IN_A_BATCH

    fit(both, rates, loss_of, tokenizer, data, epochs, checkpoint)


def _imitation(scores: Tensor, wanted: Tensor) -> Tensor:
    softened = (wanted / _SOFTENING).sigmoid()
    return _SOFTENING * binary_cross_entropy_with_logits(scores / _SOFTENING, softened, reduction="sum")


def _gate_loss(gate: Tensor, top: Tensor) -> Tensor:
    """The gate learns whether the top of the network will find any code in a sentence of a reply."""
    return binary_cross_entropy_with_logits(gate, top.detach()[:, _GATED].amax(-1).sigmoid(), reduction="sum")


def _hint_loss(scores: Tensor, vectors: Tensor, batch: Batch, hints: Mapping[str, teacher.Hint]) -> Tensor:
    """A sentence that was mistyped or run on has no hint."""
    hinted = [
        (row, at, hints[sentence])
        for row, example in enumerate(batch.examples)
        for at, sentence in enumerate(example.sentences)
        if sentence in hints
    ]
    if not hinted:
        return torch.zeros(())
    rows, places, own = zip(*hinted, strict=True)
    wanted_scores, wanted_vectors = (torch.stack(each) for each in zip(*own, strict=True))
    by_scores = _imitation(scores[rows, places][:, _CRISIS], wanted_scores[:, _CRISIS])
    by_vectors = (1 - cosine_similarity(vectors[rows, places].float(), wanted_vectors)).sum()
    return _WEIGHTS["teacher's scores"] * by_scores + _WEIGHTS["teacher's vectors"] * by_vectors
