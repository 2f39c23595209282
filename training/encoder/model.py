"""The network. A gate, a third of the way up, spares most ordinary replies the rest of it."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from transformers import AutoModel

from secondlook.models import Role

from ..dataset.labels import PACKS, labels_of, pack_labels
from .vocabulary import BASE

HEADS: dict[Role, list[str]] = {
    "assistant": sorted(labels_of("assistant")),
    "user": sorted(labels_of("user").union(*map(pack_labels, PACKS))),
}
LABELS = sorted({*HEADS["assistant"], *HEADS["user"]})
LOWER_LAYERS = 4


class Heads(nn.Module):
    """Scores each piece by its mean, and by its most telling tokens, which a long run-on would drown."""

    def __init__(self, width: int, labels: int) -> None:
        super().__init__()
        self.by_mean = nn.Linear(width, labels)
        self.by_token = nn.Linear(width, labels)
        nn.init.constant_(self.by_mean.bias, -4)

    def forward(self, hidden: Tensor, members: Tensor) -> Tensor:
        """`members` is [batch, pieces, tokens], and 1 where the token belongs to the piece."""
        with torch.autocast("cpu", enabled=False):
            hidden = hidden.float()
            by_token = torch.exp(4 * self.by_token(hidden).clamp(-8, 8))
            peaks = torch.log(mean_of(by_token, members) + 1e-16) / 4
            scores: Tensor = self.by_mean(mean_of(hidden, members)) + peaks
            return scores


class Encoder(nn.Module):
    table: Tensor
    scales: Tensor

    def __init__(self, kept: Sequence[int]) -> None:
        super().__init__()
        # On a CPU, the fused attention is several times slower in bfloat16.
        base = AutoModel.from_pretrained(
            BASE, attn_implementation="eager", hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0
        )
        # Token vectors are frozen, which keeps the languages aligned, so they can be int8 from the start.
        vectors = base.embeddings.word_embeddings.weight.detach()[list(kept)]
        scales = vectors.abs().amax(1, keepdim=True) / 127
        self.register_buffer("table", (vectors / scales).round().to(torch.int8))
        self.register_buffer("scales", scales)
        self.positions = base.embeddings.position_embeddings.requires_grad_(False)
        # Context or not, for each speaker.
        self.kinds = nn.Embedding.from_pretrained(
            base.embeddings.token_type_embeddings.weight.detach()[[0] * 4], freeze=False
        )
        self.norm = base.embeddings.LayerNorm
        self.layers = base.encoder.layer
        self.width: int = vectors.shape[1]
        self.gate = Heads(self.width, 1)
        self.heads = Heads(self.width, len(LABELS))

    def embed(self, ids: Tensor, pieces: Tensor, is_person: Tensor) -> Tensor:
        words = self.table[ids].float() * self.scales[ids]
        places = self.positions(torch.arange(ids.shape[1]))
        hidden: Tensor = self.norm(words + places + self.kinds(2 * is_person + (pieces == 0).long()))
        return hidden

    def through(self, layers: slice, hidden: Tensor, mask: Tensor | None) -> Tensor:
        for layer in self.layers[layers]:
            hidden = layer(hidden, mask)
        return hidden

    def forward(self, ids: Tensor, pieces: Tensor, role: Role) -> tuple[Tensor, Tensor, Tensor]:
        """For each sentence, the gate's score, the heads' scores and its mean vector."""
        mask, own = (pieces < 0)[:, None, None] * -1e4, members(pieces)
        hidden = self.embed(ids, pieces, torch.tensor(int(role == "user")))
        halfway = self.through(slice(LOWER_LAYERS), hidden, mask)
        hidden = self.through(slice(LOWER_LAYERS, None), halfway, mask)
        return self.gate(halfway, own)[..., 0], self.heads(hidden, own), mean_of(hidden, own)


def members(pieces: Tensor) -> Tensor:
    return (pieces[:, None, :] == torch.arange(1, pieces.max() + 1)[None, :, None]).float()


def mean_of(hidden: Tensor, members: Tensor) -> Tensor:
    return members / members.sum(-1, keepdim=True).clamp(min=1) @ hidden
