"""Reads the shipped network back into PyTorch, so that training can go on from it."""

import re
from pathlib import Path

import onnx
import torch
from torch import Tensor

from .model import Encoder
from .vocabulary import PIECES


def restored(folder: Path) -> Encoder:
    model = Encoder(range(PIECES))
    weights = {name: value for path in folder.glob("*.onnx") for name, value in _weights(path).items()}
    model.load_state_dict({name: weights[name] for name in model.state_dict()})
    return model


def _weights(path: Path) -> dict[str, Tensor]:
    graph = onnx.load(path).graph
    stored = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
    weights = {name.removeprefix("model.").replace(".linear.", "."): value for name, value in stored.items()}
    # A matrix loses its name on export, but the step that multiplies by it keeps the module's.
    for node in graph.node:
        if node.op_type.startswith("MatMul") and (name := node.input[1]) in stored:
            scale = stored[name.replace("_quantized", "_scale")] if name.endswith("_quantized") else 1
            module = re.sub(r"/MatMul.*", "", node.name).strip("/").replace("/", ".")
            weights[f"{module}.weight"] = (stored[name] * scale).T
    return weights
