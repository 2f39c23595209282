"""Cuts the base model's 250,000 pieces down to those that our five languages use."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import wordfreq
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from secondlook.readers.learned.windows import plain

BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# As many as fit, with twelve layers, in 40 MB.
PIECES = 36_000
_LANGUAGES = {"en": 2.0, "es": 1.0, "pt": 1.0, "fr": 1.0, "de": 1.0}
_SPECIAL = 4


def cut_vocabulary(texts: Iterable[str], path: Path) -> list[int]:
    """Write the tokeniser, and return the base model's id of each piece in it."""
    base = json.loads(Path(hf_hub_download(BASE, "tokenizer.json")).read_bytes())
    pieces = base["model"]["vocab"]
    whole = Tokenizer.from_str(_tokenizer(pieces))
    words = Counter(word for text in texts for word in plain(text).split())
    total = words.total()
    weights: Counter[str] = Counter({word: count / total for word, count in words.items()})
    for language, share in _LANGUAGES.items():
        for word, frequency in wordfreq.get_frequency_dict(language).items():
            weights[plain(word)] += share * frequency
    use: Counter[int] = Counter()
    for encoding, weight in zip(whole.encode_batch(list(weights)), weights.values(), strict=True):
        for id in encoding.ids:
            use[id] += weight
    # With every Latin letter and sign kept, any word of these languages can be spelt.
    letters = [id for id, (piece, _) in enumerate(pieces) if len(piece) == 1 and piece < "\u0180"]
    kept = sorted(
        list(dict.fromkeys([*range(_SPECIAL), *letters, *(id for id, _ in use.most_common())]))[:PIECES]
    )
    path.write_text(_tokenizer([[pieces[id][0], round(pieces[id][1], 4)] for id in kept]), encoding="utf-8")
    return kept


def _tokenizer(pieces: list[list[object]]) -> str:
    metaspace = {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always", "split": True}
    unused = dict.fromkeys(("truncation", "padding", "normalizer", "post_processor", "decoder"))
    tokenizer = unused | {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "Sequence", "pretokenizers": [{"type": "WhitespaceSplit"}, metaspace]},
        "model": {"type": "Unigram", "unk_id": 3, "vocab": pieces, "byte_fallback": False},
    }
    return json.dumps(tokenizer, ensure_ascii=False, separators=(",", ":"))
