"""The optional crisis classifier's files."""

import hashlib
import os
import sys
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from ..models import InputError
from ..wording import joined, t
from .downloads import cached, fingerprint, npm_files

MODEL = "Xenova/all-MiniLM-L6-v2"
# The head was trained on exactly these bytes.
MODEL_FILES = {
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    "vocab.txt": "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
}
RUNTIME = "1.31.1"
RUNTIME_FILES = [
    "dist/ort.wasm.min.mjs",
    "dist/ort-wasm-simd-threaded.mjs",
    "dist/ort-wasm-simd-threaded.wasm",
]
# The longest silence from the hub, so that a build with no network is soon over.
_TIMEOUT_SECONDS = 10
_LARGEST_FILE = 25 * 2**20


def second_pass_files() -> dict[str, Path]:
    """Cached files by their path in the site, all under `second-pass/`. Empty if they cannot be fetched."""
    try:
        folders = [model_folder(), npm_files("onnxruntime-web", RUNTIME, RUNTIME_FILES)]
    except InputError as error:
        print(
            "secondlook:",
            joined([str(error), t("The site is built without the second pass.")], "\n"),
            file=sys.stderr,
        )
        return {}
    return {f"second-pass/{path.name}": path for folder in folders for path in sorted(folder.iterdir())}


def model_folder() -> Path:
    """The encoder and its vocabulary, fetched from the model hub on first use."""

    def fill(folder: Path) -> None:
        for name, checksum in MODEL_FILES.items():
            (folder / Path(name).name).write_bytes(_fetch(name, checksum))

    return cached(f"encoder-{fingerprint(*MODEL_FILES.values())}", fill)


def _fetch(name: str, checksum: str) -> bytes:
    hub = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
    try:
        with urlopen(f"{hub}/{MODEL}/resolve/main/{name}", timeout=_TIMEOUT_SECONDS) as response:
            content: bytes = response.read(_LARGEST_FILE)
    except (OSError, HTTPException, ValueError) as error:
        raise InputError(
            t("Could not fetch {model} from the model hub ({error}).", model=MODEL, error=error), "no-model"
        ) from None
    if hashlib.sha256(content).hexdigest() != checksum:
        raise InputError(
            t("The hub's {name} is not the pinned file, so it was not used.", name=name), "no-model"
        )
    return content
