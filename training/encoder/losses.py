"""The loss on labels, which the teacher and the encoder share."""

import torch
from torch import Tensor
from torch.nn.functional import softplus
from torch.nn.utils.rnn import pad_sequence

from .batches import Batch
from .examples import ABSENT, NEAR, PRESENT, SOME

EXAMPLES_IN_A_BATCH = 50
# Positives are rare, and a near miss says more than any other negative.
_WEIGHTS = {ABSENT: 1.0, NEAR: 2.0, PRESENT: 2.5}


def label_loss(scores: Tensor, batch: Batch) -> Tensor:
    targets = pad_sequence([torch.from_numpy(each.targets) for each in batch.examples], batch_first=True)
    each_sentence = softplus(torch.where(targets == PRESENT, -scores, scores))
    weights = sum(weight * (targets == value) for value, weight in _WEIGHTS.items())
    some = targets == SOME
    best_of_some = scores.masked_fill(~some, -30).logsumexp(1)
    losses = (each_sentence * weights).sum(1) + _WEIGHTS[PRESENT] * softplus(-best_of_some) * some.any(1)
    return (losses.sum(1) * torch.tensor([each.weight for each in batch.examples])).sum()
