"""Writes the network as two int8 ONNX files, each under Cloudflare's limit of 25 MiB."""

from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from .model import FIRST_LAYERS, LOWER_LAYERS, Encoder, mean_of, members

# On the validation groups, these keep about 99% of the findings.
_FIRST_GATE_OPENS, _GATE_OPENS = -2.5, -2.0


class _ScaledByToken(nn.Module):
    """onnxruntime rounds a whole window on one scale. A scale for each token errs a quarter as much."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.linear = linear

    def forward(self, inputs: Tensor) -> Tensor:
        scales = inputs.abs().amax(-1, keepdim=True)
        return (inputs / scales) @ self.linear.weight.T * scales + self.linear.bias


class _Lower(nn.Module):
    def __init__(self, model: Encoder) -> None:
        super().__init__()
        self.model = model

    def forward(
        self, ids: Tensor, pieces: Tensor, is_person: Tensor, ungated: Tensor
    ) -> tuple[Tensor, Tensor]:
        model, own = self.model, members(pieces[None].long())
        # All that the person wrote is read in full, for the sake of crises.
        must = is_person + ungated > 0
        early = model.through(
            slice(FIRST_LAYERS), model.embed(ids[None].long(), pieces[None], is_person.long()), None
        )
        opens = must | (model.first_gate(early, own).max() > _FIRST_GATE_OPENS)
        # Past a closed gate goes one token, which costs next to nothing and needs no branch in the graph.
        count = (1 + opens.long() * (ids.shape[0] - 1))[0]
        hidden = model.through(slice(FIRST_LAYERS, LOWER_LAYERS), early[:, :count], None)
        return hidden, must | (opens & (model.gate(hidden, own[..., :count]).max() > _GATE_OPENS))


class _Upper(nn.Module):
    def __init__(self, model: Encoder, depth: int) -> None:
        super().__init__()
        self.heads = model.exits.pop(str(depth))
        self.model, self.depth = model, depth

    def forward(self, hidden: Tensor, pieces: Tensor) -> tuple[Tensor, Tensor]:
        """Each sentence's scores, and its mean vector, on which a lab fits heads of its own."""
        hidden = self.model.through(slice(LOWER_LAYERS, self.depth), hidden, None)
        own = members(pieces[None].long())
        return self.heads(hidden, own)[0], mean_of(hidden, own)[0]


def export(model: Encoder, depth: int, folder: Path) -> None:
    model = deepcopy(model)
    for name, module in list(model.layers.named_modules()):
        if isinstance(module, nn.Linear):
            model.layers.set_submodule(name, _ScaledByToken(module))
    ids, pieces = torch.tensor([[0, 2, 9, 10, 11], [0, 0, 1, 2, 2]], dtype=torch.int32)
    is_person, ungated = torch.tensor([[1], [0]], dtype=torch.int32)
    inputs = {"ids": ids, "pieces": pieces, "is_person": is_person, "ungated": ungated}
    lower = _Lower(model).eval()
    _write(lower, inputs, ["hidden", "go_on"], folder / "lower.onnx")
    hidden = lower(**inputs)[0].detach()
    _write(
        _Upper(model, depth).eval(),
        {"hidden": hidden, "pieces": pieces},
        ["scores", "pooled"],
        folder / "upper.onnx",
    )


def _write(part: nn.Module, inputs: dict[str, Tensor], outputs: list[str], path: Path) -> None:
    axes = {
        "ids": {0: "tokens"},
        "pieces": {0: "tokens"},
        "hidden": {1: "kept"},
        "scores": {0: "sentences"},
        "pooled": {0: "sentences"},
    }
    with TemporaryDirectory() as scratch:
        exact = Path(scratch) / "exact.onnx"
        torch.onnx.export(
            part,
            tuple(inputs.values()),
            exact,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={name: axes[name] for name in (*inputs, *outputs) if name in axes},
            opset_version=17,
            dynamo=False,
        )
        layers = [node.name for node in onnx.load(exact).graph.node if "/layers." in node.name]
        # Seven bits, since older processors overflow on eight and would find other passages than newer ones.
        quantize_dynamic(
            exact,
            path,
            op_types_to_quantize=["MatMul"],
            nodes_to_quantize=layers,
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )
