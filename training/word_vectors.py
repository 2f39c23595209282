"""Word vectors from MiniLM, so that what is learned about a word carries over to its synonyms.

They are used in training only: their effect is folded into one plain weight per word.
"""

import json
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"
_BATCH = 512
_DIMENSIONS = 256

Array = NDArray[np.float32]


def _tokenizer() -> Tokenizer:
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.padding = None
    return tokenizer


def common_words(count: int) -> list[str]:
    """MiniLM numbers its whole words roughly from the most common down."""
    numbers = json.loads(Path(hf_hub_download(MODEL, "tokenizer.json")).read_bytes())["model"]["vocab"]
    words = (word for word in numbers if word.isascii() and word.isalpha() and len(word) > 2)
    return sorted(words, key=numbers.__getitem__)[:count]


def _embed(texts: Sequence[str]) -> Array:
    """One unit vector per text."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"), options)
    tokenizer = _tokenizer().compile()
    tokens = [tokenizer.encode(text).ids for text in texts]
    vectors = np.zeros((len(texts), 384), np.float32)
    by_length = sorted(range(len(texts)), key=lambda at: len(tokens[at]))
    for _, same_length in groupby(by_length, key=lambda at: len(tokens[at])):
        positions = list(same_length)
        for start in range(0, len(positions), _BATCH):
            batch = positions[start : start + _BATCH]
            ids = np.array([tokens[at] for at in batch], np.int64)
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
            vectors[batch] = session.run(None, inputs)[0].mean(axis=1)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


def word_vectors(words: Sequence[str]) -> Array:
    """Unit vectors, centred and partly whitened so that no single direction dominates."""
    vectors = _embed(words)
    vectors -= vectors.mean(axis=0)
    variances, directions = np.linalg.eigh(vectors.T @ vectors)
    reduced: Array = vectors @ directions[:, -_DIMENSIONS:] / variances[-_DIMENSIONS:] ** 0.25
    reduced /= np.linalg.norm(reduced, axis=1, keepdims=True)
    return reduced
