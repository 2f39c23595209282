"""Finds names and places with a BERT token classifier, for `share --quotes`.

The network is run with numpy: installing PyTorch for it would bring most people several GB of CUDA.
"""

import json
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import numpy
from safetensors import SafetensorError
from safetensors.numpy import load_file
from tokenizers import BertWordPieceTokenizer

from ..models import InputError
from ..wording import t

MODEL = "dslim/bert-base-NER"
_REVISION = "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc"
_FILES = ["config.json", "vocab.txt", "model.safetensors"]
_KINDS = {"PER": "name", "LOC": "place", "ORG": "name"}
# Well under a half, since a missed name costs more than a lost word.
_ENOUGH = 0.2
_WINDOW_TOKENS, _OVERLAP_TOKENS = 256, 32
_WINDOWS_AT_A_TIME = 16

# Start, end and kind.
Tag = tuple[int, int, str]


def download() -> Path:
    """Only the model comes from the hub, and only once. No text goes to it."""
    from huggingface_hub import hf_hub_download

    try:
        paths = [hf_hub_download(MODEL, name, revision=_REVISION) for name in _FILES]
    except Exception:
        raise InputError(
            t("Could not download {model}. Copy it to a folder, and name that with --redactor.", model=MODEL),
            "no-model",
        ) from None
    return Path(paths[0]).parent


class Tagger:
    def __init__(self, folder: Path) -> None:
        try:
            config = json.loads((folder / "config.json").read_bytes())
            self._layers, self._heads = config["num_hidden_layers"], config["num_attention_heads"]
            self._weights = load_file(folder / "model.safetensors")
            words = (folder / "vocab.txt").read_text(encoding="utf-8").removesuffix("\n").split("\n")
            self.vocabulary = vocabulary = {word: id for id, word in enumerate(words)}
            self._tokenizer = BertWordPieceTokenizer(vocabulary, lowercase="A" not in vocabulary)
            self._tokenizer.enable_truncation(_WINDOW_TOKENS, _OVERLAP_TOKENS)
            self._labels: dict[str, list[int]] = {}
            for id, label in config["id2label"].items():
                if kind := _KINDS.get(label.rpartition("-")[2]):
                    self._labels.setdefault(kind, []).append(int(id))
            usable = self._labels["name"] and self(["A trial."])
        except (OSError, ValueError, LookupError, TypeError, AttributeError, SafetensorError):
            usable = []
        if not usable:
            raise InputError(
                t(
                    "{folder} must hold the {files} of a BERT model such as {model}.",
                    folder=folder,
                    files=", ".join(_FILES),
                    model=MODEL,
                ),
                "no-model",
            )

    def __call__(self, texts: Sequence[str]) -> list[list[Tag]]:
        """For each text, the words that are part of a name or a place."""
        encoded = (self._tokenizer.encode(text) for text in texts)
        windows = [(at, window) for at, first in enumerate(encoded) for window in (first, *first.overflowing)]
        tags: list[list[Tag]] = [[] for _ in texts]
        for start in range(0, len(windows), _WINDOWS_AT_A_TIME):
            some = windows[start : start + _WINDOWS_AT_A_TIME]
            for (at, window), chances in zip(some, self._chances([w.ids for _, w in some]), strict=True):
                tags[at] += self._tags(window, chances)
        return tags

    def _tags(self, window: Any, chances: Any) -> Iterator[Tag]:
        for at, word in enumerate(window.word_ids):
            # The model was taught on each word's first piece.
            if word is not None and word != window.word_ids[at - 1]:
                by_kind = {kind: chances[at, ids].sum() for kind, ids in self._labels.items()}
                if sum(by_kind.values()) >= _ENOUGH:
                    start, end = window.word_to_chars(word)
                    yield start, end, max(by_kind, key=by_kind.__getitem__)

    def _chances(self, rows: list[list[int]]) -> list[Any]:
        """Each token's chance of each label. The rows lie end to end, and only attention keeps them apart."""
        parts = [slice(*edges) for edges in pairwise(accumulate(map(len, rows), initial=0))]
        word, position, kind = (
            self._weights[f"bert.embeddings.{name}_embeddings.weight"]
            for name in ("word", "position", "token_type")
        )
        x = numpy.concatenate([word[row] + position[: len(row)] + kind[0] for row in rows])
        x = self._normal("bert.embeddings", x.astype(numpy.float32))
        for layer in (f"bert.encoder.layer.{number}" for number in range(self._layers)):
            query, key, value = (
                self._dense(f"{layer}.attention.self.{name}", x)
                .reshape(len(x), self._heads, -1)
                .swapaxes(0, 1)
                for name in ("query", "key", "value")
            )
            seen = numpy.concatenate([_attend(query[:, at], key[:, at], value[:, at]) for at in parts])
            x = self._normal(
                f"{layer}.attention.output", x + self._dense(f"{layer}.attention.output.dense", seen)
            )
            wide = _gelu(self._dense(f"{layer}.intermediate.dense", x))
            x = self._normal(f"{layer}.output", x + self._dense(f"{layer}.output.dense", wide))
        chances = _softmax(self._dense("classifier", x))
        return [chances[at] for at in parts]

    def _dense(self, name: str, x: Any) -> Any:
        return x @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _normal(self, name: str, x: Any) -> Any:
        x = (x - x.mean(-1, keepdims=True)) / numpy.sqrt(x.var(-1, keepdims=True) + 1e-12)
        return x * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]


def _attend(query: Any, key: Any, value: Any) -> Any:
    _, tokens, width = query.shape
    return (_softmax(query @ key.swapaxes(1, 2) / width**0.5) @ value).swapaxes(0, 1).reshape(tokens, -1)


def _gelu(x: Any) -> Any:
    return 0.5 * x * (1 + numpy.tanh(0.7978845608 * (x + 0.044715 * x * x * x)))


def _softmax(x: Any) -> Any:
    powers = numpy.exp(x - x.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)
