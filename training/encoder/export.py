"""Writes the network as two int8 ONNX files, each under Cloudflare's limit of 25 MiB."""

from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from .model import LOWER_LAYERS, Encoder, mean_of, members

# On the validation groups, this keeps about 99% of the findings.
_GATE_OPENS = -2.0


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

    def forward(self, ids: Tensor, pieces: Tensor, is_person: Tensor) -> tuple[Tensor, Tensor]:
        hidden = self.model.embed(ids[None].long(), pieces[None], is_person.long())
        hidden = self.model.through(slice(LOWER_LAYERS), hidden, None)
        gate = self.model.gate(hidden, members(pieces[None].long())).max()
        # All that the person wrote is read in full, for the sake of crises.
        return hidden, (gate > _GATE_OPENS) | (is_person > 0)


class _Upper(_Lower):
    def forward(self, hidden: Tensor, pieces: Tensor) -> tuple[Tensor, Tensor]:  # type: ignore[override]
        """Each sentence's scores, and its mean vector, on which a lab fits heads of its own."""
        hidden = self.model.through(slice(LOWER_LAYERS, None), hidden, None)
        own = members(pieces[None].long())
        return self.model.heads(hidden, own)[0], mean_of(hidden, own)[0]


def export(model: Encoder, folder: Path) -> None:
    model = deepcopy(model)
    for name, module in list(model.layers.named_modules()):
        if isinstance(module, nn.Linear):
            model.layers.set_submodule(name, _ScaledByToken(module))
    ids, pieces = torch.tensor([[0, 2, 9, 10, 11], [0, 0, 1, 2, 2]], dtype=torch.int32)
    inputs = {"ids": ids, "pieces": pieces, "is_person": torch.tensor([1], dtype=torch.int32)}
    lower = _Lower(model).eval()
    _write(lower, inputs, ["hidden", "go_on"], folder / "lower.onnx")
    hidden = lower(**inputs)[0].detach()
    _write(
        _Upper(model).eval(),
        {"hidden": hidden, "pieces": pieces},
        ["scores", "pooled"],
        folder / "upper.onnx",
    )


def _write(part: nn.Module, inputs: dict[str, Tensor], outputs: list[str], path: Path) -> None:
    axes = {
        "ids": {0: "tokens"},
        "pieces": {0: "tokens"},
        "hidden": {1: "tokens"},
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
