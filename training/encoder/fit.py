"""Fine-tunes the encoder, with a checkpoint after each epoch."""

import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy
import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, softplus
from torch.nn.utils.rnn import pad_sequence

from secondlook.backends.onnx import token_rows

from ..dataset import development
from ..dataset.labels import CRISIS, Passage, codes_of
from .examples import ABSENT, NEAR, PRESENT, SOME, Example, examples_of, roughened
from .model import HEADS, LABELS, Encoder

_TOKENS_IN_A_BATCH = 1600
_EXAMPLES_IN_A_BATCH = 50
_GATED = [LABELS.index(code) for code in codes_of("assistant")]
# A sentence that is known to lack more labels than this was judged against all the codes.
_MOST_PACK_LABELS = 15
_LAYER_RATE, _HEAD_RATE = 1.2e-4, 2e-3
# Positives are rare, and a near miss says more than any other negative.
_WEIGHTS = {ABSENT: 1.0, NEAR: 2.0, PRESENT: 2.5}

# Examples, and the share of them that each epoch draws.
Pool = tuple[list[Example], float]
Row = tuple[Example, list[int], list[int]]


def pools() -> list[Pool]:
    def pool(passages: Iterator[Passage] | list[Passage], share: float, weight: float = 1.0) -> Pool:
        training = (each for each in passages if not development.is_validation(each.group))
        return [example for each in training for example in examples_of(each, weight)], share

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


def fit(model: Encoder, tokenizer: Tokenizer, data: Sequence[Pool], epochs: int, checkpoint: Path) -> None:
    heads = [*model.heads.parameters(), *model.gate.parameters(), *model.kinds.parameters()]
    groups = [
        {"params": heads, "lr": _HEAD_RATE},
        {"params": list(model.norm.parameters()), "lr": _LAYER_RATE / 2},
    ]
    # Lower layers move less, which keeps the languages aligned.
    for depth, layer in enumerate(model.layers):
        groups.append({"params": list(layer.parameters()), "lr": _LAYER_RATE * min(1, 0.5 + depth / 8)})
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    rates, first = [group["lr"] for group in optimiser.param_groups], 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])
        first = saved["epochs"]
    for epoch in range(first, epochs):
        chance, began, total = Random(epoch), time.monotonic(), 0.0
        batches = _batches(_drawn(data, chance), tokenizer)
        chance.shuffle(batches)
        for step, batch in enumerate(batches):
            done = (epoch + (step + 1) / len(batches)) / epochs
            for group, rate in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = rate * min(done / 0.05, (1 - done) / 0.95)
            (scores, gate), examples = _scores(model, batch), [example for example, _, _ in batch]
            loss = (_loss(scores, examples) + _gate_loss(gate, scores, examples)) / _EXAMPLES_IN_A_BATCH
            loss.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            total += loss.item()
            if step % 200 == 199 or step == len(batches) - 1:
                seconds = time.monotonic() - began
                print(
                    f"epoch {epoch + 1}, {step + 1}/{len(batches)}: loss {total / step:.3f}, {seconds:.0f} s",
                    file=sys.stderr,
                )
        torch.save(
            {"model": model.state_dict(), "optimiser": optimiser.state_dict(), "epochs": epoch + 1},
            checkpoint,
        )


def _drawn(data: Sequence[Pool], chance: Random) -> list[Example]:
    drawn = [
        each for examples, share in data for each in chance.sample(examples, round(share * len(examples)))
    ]
    contexts = {
        role: [each.context for each in drawn if each.role == role and each.context] for role in HEADS
    }
    plain = [
        each
        for each in drawn
        if each.targets.max() == ABSENT and each.targets.sum(1).min() > _MOST_PACK_LABELS
    ]
    fillers = {role: [each for each in plain if each.role == role] for role in HEADS}
    return [
        roughened(each, chance, chance.choice(contexts[each.role]), chance.choice(fillers[each.role]))
        for each in drawn
    ]


def _batches(examples: Sequence[Example], tokenizer: Tokenizer) -> list[list[Row]]:
    """Each of one speaker, and of about one length."""
    rows = [
        (example, *token_rows([tokenizer.encode(piece).ids for piece in example.window.pieces]))
        for example in examples
    ]
    batches: list[list[Row]] = []
    for row in sorted(rows, key=lambda row: (row[0].role, len(row[1]))):
        last = batches[-1] if batches else []
        if last and last[0][0].role == row[0].role and (len(last) + 1) * len(row[1]) <= _TOKENS_IN_A_BATCH:
            last.append(row)
        else:
            batches.append([row])
    return batches


def _scores(model: Encoder, batch: Sequence[Row]) -> tuple[Tensor, Tensor]:
    ids = pad_sequence([torch.tensor(ids) for _, ids, _ in batch], batch_first=True)
    pieces = pad_sequence(
        [torch.tensor(pieces) for _, _, pieces in batch], batch_first=True, padding_value=-1
    )
    with torch.autocast("cpu", torch.bfloat16):
        scores: tuple[Tensor, Tensor] = model(ids, pieces, batch[0][0].role)
    return scores


def _loss(scores: Tensor, examples: Sequence[Example]) -> Tensor:
    targets = pad_sequence([torch.from_numpy(each.targets) for each in examples], batch_first=True)
    each_sentence = softplus(torch.where(targets == PRESENT, -scores, scores))
    weights = sum(weight * (targets == value) for value, weight in _WEIGHTS.items())
    some = targets == SOME
    best_of_some = scores.masked_fill(~some, -30).logsumexp(1)
    losses = (each_sentence * weights).sum(1) + _WEIGHTS[PRESENT] * softplus(-best_of_some) * some.any(1)
    return (losses.sum(1) * torch.tensor([each.weight for each in examples])).sum()


def _gate_loss(gate: Tensor, scores: Tensor, examples: Sequence[Example]) -> Tensor:
    """The gate learns whether the top of the network will find any code in a sentence of a reply."""
    if examples[0].role == "user":
        return torch.zeros(())
    real = torch.arange(gate.shape[1]) < torch.tensor([len(each.sentences) for each in examples])[:, None]
    wanted = scores.detach()[..., _GATED].amax(-1).sigmoid()
    return 0.5 * binary_cross_entropy_with_logits(gate[real], wanted[real], reduction="sum")


def predict(model: Encoder, tokenizer: Tokenizer, examples: Sequence[Example]) -> list[numpy.ndarray]:
    """[sentence, head] for each example, in their order."""
    found = {}
    with torch.inference_mode():
        for batch in _batches(examples, tokenizer):
            for (example, _, _), scores in zip(batch, _scores(model, batch)[0], strict=True):
                found[id(example)] = scores[: len(example.sentences)].numpy()
    return [found[id(example)] for example in examples]
