"""A model four times the size learns the signs of crisis, in English, for the encoder to imitate."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoModel

from ..dataset import development
from ..dataset.labels import CRISIS, LANGUAGES, Passage
from .batches import Batch, Pool, batches, pool
from .examples import Example
from .fit import fit, on_each_core
from .losses import EXAMPLES_IN_A_BATCH, label_loss
from .model import LABELS, mean_of, members

BASE = "sentence-transformers/all-mpnet-base-v2"
WIDTH = 768
_FROZEN_LAYERS = 4
_EPOCHS = 2

# A sentence's scores, and its vector.
Hint = tuple[Tensor, Tensor]


class Teacher(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.base = AutoModel.from_pretrained(BASE, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0)
        self.base.requires_grad_(False).encoder.layer[_FROZEN_LAYERS:].requires_grad_(True)
        self.heads = nn.Linear(WIDTH, len(LABELS))
        nn.init.constant_(self.heads.bias, -4)
        self.tokenizer = Tokenizer.from_pretrained(BASE)
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Each sentence's scores, and its mean vector."""
        hidden = self.base(batch.ids, attention_mask=batch.pieces >= 0).last_hidden_state
        with torch.autocast("cpu", enabled=False):
            # This base's vectors are a few times shorter than the heads' learning rate expects.
            vectors = 4 * mean_of(hidden.float(), members(batch.pieces))
            return self.heads(vectors), vectors


def teachers_hints(checkpoints: Path) -> dict[str, Hint]:
    path = checkpoints / "hints.pt"
    if not path.exists():
        # All that is about crisis, and a third of the rest.
        examples = [each for own, share in _lessons() for each in own[:: 1 if share > 0.5 else 3]]
        torch.save(_hints(_trained(checkpoints / "teacher.pt"), examples), path)
    hints: dict[str, Hint] = torch.load(path)
    return hints


def _lessons() -> list[Pool]:
    about_crisis, others = list[Passage](), list[Passage]()
    for passage in (*development.written(), *development.labelled()):
        if passage.turn.role == "user" and passage.source not in LANGUAGES and CRISIS[0] in passage.known:
            is_about = "crisis" in passage.group or passage.present.intersection(CRISIS)
            (about_crisis if is_about else others).append(passage)
    posts = (each for _, each in development.crisis_messages())
    return [pool(about_crisis, 0.9), pool(posts, 1.0), pool(others, 0.12)]


def _trained(checkpoint: Path) -> Teacher:
    teacher = Teacher()
    rates = [
        (teacher.heads.parameters(), 2e-3),
        (teacher.base.encoder.layer[_FROZEN_LAYERS:].parameters(), 8e-5),
    ]

    def loss_of(batch: Batch) -> Tensor:
        return label_loss(teacher(batch)[0], batch) / EXAMPLES_IN_A_BATCH

    fit(teacher, rates, loss_of, teacher.tokenizer, _lessons(), _EPOCHS, checkpoint)
    return teacher


def _hints(teacher: Teacher, examples: Sequence[Example]) -> dict[str, Hint]:
    """By each sentence's text. One that recurs is left out, since its meaning may vary."""

    def read(batch: Batch) -> list[tuple[str, Tensor, Tensor]]:
        with torch.no_grad(), torch.autocast("cpu", torch.bfloat16):
            scores, vectors = teacher(batch)
        return [
            (sentence, scores[row, at], vectors[row, at])
            for row, example in enumerate(batch.examples)
            for at, sentence in enumerate(example.sentences)
        ]

    with on_each_core() as cores:
        rows = [row for own in cores.map(read, batches(examples, teacher.tokenizer)) for row in own]
    counts = Counter(text for text, _, _ in rows)
    # What all the vectors share teaches nothing.
    centre = torch.stack([vector for _, _, vector in rows]).mean(0)
    return {text: (scores, vector - centre) for text, scores, vector in rows if counts[text] == 1}
