"""Runs the encoder with onnxruntime. js/encoder/worker.js does the same in the page."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from .. import memory
from ..models.reader import Window

ENCODER = Path(__file__).with_name("encoder")
_START, _END = 0, 2
_MOST_TOKENS = 512
_MOST_THREADS = 4
_MEGABYTES = 290

Result = TypeVar("Result")


class Features(NamedTuple):
    """All that the network makes of one window. Each array has a row for each sentence."""

    scores: Any
    # The mean of its hidden states, at the gate and then at the top.
    vectors: Any
    gate_opened: bool


def token_rows(pieces: Sequence[Sequence[int]]) -> tuple[list[int], list[int]]:
    """The ids of a window's tokens, and the number of the piece that each belongs to."""
    # Only text in a script that the encoder does not know comes to so many tokens.
    room = _MOST_TOKENS - 2
    most = room if sum(map(len, pieces)) <= room else room // len(pieces)
    context, *sentences = (list(piece[:most]) for piece in pieces)
    rows = [[_START, *context, _END], *sentences]
    return [id for row in rows for id in row], [number for number, row in enumerate(rows) for _ in row]


class OnnxRuntime:
    """Loads on first use, so that it can be sent to a worker. `folder` holds another network than ours."""

    def __init__(self, folder: Path | None = None, threads: int | None = None) -> None:
        self._folder, self._threads = folder, threads

    def __call__(self, windows: Sequence[Window]) -> list[list[list[float]]]:
        return self._each(self._scores, windows)

    def features(self, windows: Sequence[Window]) -> list[Features]:
        """Every window is read past the gate, which knows only our codes."""
        return self._each(self._features, windows)

    # One at a time: int8 activations are scaled by their whole batch, so neighbours would change the result.
    def _each(self, read: Callable[[Window], Result], windows: Sequence[Window]) -> list[Result]:
        _load(self._folder or ENCODER)
        with ThreadPoolExecutor(self._threads or min(os.cpu_count() or 1, _MOST_THREADS)) as threads:
            return list(threads.map(read, windows))

    def _scores(self, window: Window) -> list[list[float]]:
        halfway, go_on = self._lower(window)
        return self._upper(["scores"], halfway)[0].tolist() if go_on else []

    def _features(self, window: Window) -> Features:
        import numpy

        halfway, go_on = self._lower(window)
        scores, pooled = self._upper(["scores", "pooled"], halfway)
        members = halfway["pieces"] == numpy.arange(1, len(pooled) + 1)[:, None]
        early = members @ halfway["hidden"][0] / members.sum(1, keepdims=True).clip(1)
        return Features(scores, numpy.hstack([early, pooled], dtype=numpy.float32), go_on)

    def _upper(self, outputs: list[str], halfway: dict[str, Any]) -> Any:
        return _load(self._folder or ENCODER)[2].run(outputs, halfway)

    def _lower(self, window: Window) -> tuple[dict[str, Any], bool]:
        import numpy

        tokenizer, lower, _ = _load(self._folder or ENCODER)
        ids, pieces = numpy.array(
            token_rows([tokenizer.encode(piece).ids for piece in window.pieces]), numpy.int32
        )
        is_person = numpy.array([window.role == "user"], numpy.int32)
        hidden, go_on = lower.run(["hidden", "go_on"], {"ids": ids, "pieces": pieces, "is_person": is_person})
        return {"hidden": hidden, "pieces": pieces}, bool(go_on[0])


@cache
def _load(folder: Path) -> tuple[Any, Any, Any]:
    memory.require(_MEGABYTES)
    import onnxruntime
    from tokenizers import Tokenizer

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # It raises what it would log.
    options.log_severity_level = 4
    # Windows are too short to share out, so each thread takes whole ones.
    options.intra_op_num_threads = 1
    lower, upper = (
        # That fused step is four times slower than the two that it replaces.
        onnxruntime.InferenceSession(
            folder / name, options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
        )
        for name in ("lower.onnx", "upper.onnx")
    )
    return Tokenizer.from_file(str(folder / "tokenizer.json")), lower, upper
