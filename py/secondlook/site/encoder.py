"""The `encoder/` folder: the network from this package, and the libraries that run it in a browser."""

from pathlib import Path

from ..backends.onnx import ENCODER
from .downloads import npm_files

_LIBRARIES = (
    (
        "onnxruntime-web",
        "1.31.1",
        ["dist/ort.wasm.min.mjs", "dist/ort-wasm-simd-threaded.mjs", "dist/ort-wasm-simd-threaded.wasm"],
    ),
    ("@huggingface/tokenizers", "0.2.0", ["dist/tokenizers.min.mjs"]),
)


def encoder_files() -> dict[str, bytes]:
    folders: list[Path] = [ENCODER, *(npm_files(*library) for library in _LIBRARIES)]
    return {
        f"encoder/{path.name}": path.read_bytes() for folder in folders for path in sorted(folder.iterdir())
    }
