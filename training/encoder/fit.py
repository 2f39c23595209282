"""Fine-tunes a network, with a checkpoint after each epoch."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from threading import Lock

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from .batches import Batch, Pool, batches, drawn

# Parameters, and their highest learning rate.
Rates = Sequence[tuple[Iterable[nn.Parameter], float]]
_WARM_UP = 0.05


def on_each_core() -> ThreadPoolExecutor:
    """A batch for each core is a third faster than sharing one batch out, and no core waits for another."""
    return ThreadPoolExecutor(os.cpu_count(), initializer=torch.set_num_threads, initargs=(1,))


def fit(
    model: nn.Module,
    rates: Rates,
    loss_of: Callable[[Batch], Tensor],
    tokenizer: Tokenizer,
    data: Sequence[Pool],
    epochs: int,
    checkpoint: Path,
) -> None:
    groups = [(list(own), rate) for own, rate in rates]
    trained = [each for own, _ in groups for each in own]
    # Updated through `data`, since autograd would refuse to go on with the other core's batch.
    optimiser = torch.optim.AdamW(
        [{"params": [each.data for each in own]} for own, _ in groups], betas=(0.9, 0.98), fused=True
    )
    updated, updating = [each for group in optimiser.param_groups for each in group["params"]], Lock()

    def step(batch: Batch, done: float) -> float:
        with torch.autocast("cpu", torch.bfloat16):
            loss = loss_of(batch)
        gradients = torch.autograd.grad(loss, trained, allow_unused=True)
        with updating:
            for each, gradient in zip(updated, gradients, strict=True):
                each.grad = gradient
            for group, (_, rate) in zip(optimiser.param_groups, groups, strict=True):
                group["lr"] = rate * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
            nn.utils.clip_grad_norm_(updated, 1.0)
            optimiser.step()
        return float(loss.detach())

    first = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])
        first = saved["epochs"]
    for epoch in range(first, epochs):
        chance, began, total = Random(epoch), time.monotonic(), 0.0
        own = batches(drawn(data, chance), tokenizer)
        chance.shuffle(own)
        progress = [(epoch + (at + 1) / len(own)) / epochs for at in range(len(own))]
        with on_each_core() as cores:
            for count, loss in enumerate(cores.map(step, own, progress), 1):
                total += loss
                if count % 100 == 0 or count == len(own):
                    state = f"loss {total / count:.3f}, {time.monotonic() - began:.0f} s"
                    print(f"epoch {epoch + 1}, {count}/{len(own)}: {state}", file=sys.stderr)
        torch.save(
            {"model": model.state_dict(), "optimiser": optimiser.state_dict(), "epochs": epoch + 1},
            checkpoint,
        )
