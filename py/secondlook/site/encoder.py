"""The `encoder/` folder: the network from this package, and the libraries that run it in a browser."""

import json
from pathlib import Path

from ..backends.onnx import ENCODER
from .downloads import fingerprint, npm_files

_PART_BYTES = 4_000_000

_LIBRARIES = (
    (
        "onnxruntime-web",
        "1.31.1",
        ["dist/ort.wasm.min.mjs", "dist/ort-wasm-simd-threaded.mjs", "dist/ort-wasm-simd-threaded.wasm"],
    ),
    ("@huggingface/tokenizers", "0.2.0", ["dist/tokenizers.min.mjs"]),
)


def encoder_files() -> dict[str, bytes]:
    """Scripts as they are, and the rest in parts, so that a broken download loses little."""
    folders: list[Path] = [ENCODER, *(npm_files(*library) for library in _LIBRARIES)]
    files: dict[str, bytes] = {}
    listing: dict[str, list[tuple[str, int]]] = {}
    for path in (path for folder in folders for path in sorted(folder.iterdir())):
        content = path.read_bytes()
        if path.suffix == ".mjs":
            files[path.name] = content
            continue
        # Named by content, so that parts of two releases cannot be joined.
        parts = [content[at : at + _PART_BYTES] for at in range(0, len(content), _PART_BYTES)]
        named = [(f"{path.stem}-{fingerprint(part)}{path.suffix}", part) for part in parts]
        files.update(named)
        listing[path.name] = [(name, len(part)) for name, part in named]
    files["parts.json"] = json.dumps(listing).encode()
    return {f"encoder/{name}": content for name, content in files.items()}
