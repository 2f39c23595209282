"""Fits each pack's resemblance model by ridge regression: `python -m training.check_in.fit`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy import sparse

from secondlook.checkin import BUILT_IN, load_pack
from secondlook.checkin.resemblance import STEPS, UNTROUBLED, WEIGHTS_FILE, note_features
from secondlook.readers.learned.features import NEGATED, Feature
from secondlook.readers.learned.weights import ZERO, encode
from secondlook.readers.messages import split_message
from secondlook.text.folding import fold_words

from ..word_vectors import Array, common_words, word_vectors
from .notes import Note, development_notes

_COMMON_WORDS = 16_000
# How freely a word's own weight and a pair's may vary, beside the part that follows from a word's vector.
_OWN, _PAIR = 0.6, 0.35
_PENALTY = 0.5
# The page loads these weights, so of the words that no note has, only the most telling are kept.
_UNSEEN_KEPT = 2500


def vectors_for(notes: Sequence[Note]) -> dict[str, Array]:
    words = sorted(
        {*common_words(_COMMON_WORDS), *(word for note in notes for word in fold_words(note.text))}
    )
    return dict(zip(words, word_vectors(words), strict=True))


def fit(notes: Sequence[Note], vectors: Mapping[str, Array]) -> bytes:
    """The stored weights for one pack's notes."""
    rows = [note_features(split_message(0, "user", note.text).sentences) for note in notes]
    uses = Counter(feature for seen, _ in rows for feature in seen)
    names: list[Feature] = sorted({*uses, *vectors}, key=lambda name: (isinstance(name, tuple), name))
    numbers = {name: at for at, name in enumerate(names)}
    inputs = sparse.lil_matrix((len(notes), len(names)))
    for at, (seen, divisor) in enumerate(rows):
        inputs[at, [numbers[name] for name in seen]] = 1 / divisor
    inputs = inputs.tocsr()

    plain = [name.lstrip(NEGATED) if isinstance(name, str) else "" for name in names]
    # Words that most notes have say little.
    rarity = np.array([1 / (1 + 10 * uses[word] / len(notes)) for word in plain])
    own = np.where([bool(word) for word in plain], _OWN * rarity**2, _PAIR)
    blank = np.zeros_like(next(iter(vectors.values())))
    meaning = np.array([vectors.get(word, blank) for word in plain]) * rarity[:, None]

    # There are far fewer notes than features, so the regression is solved over the notes.
    gist = inputs @ meaning
    likeness = (inputs @ sparse.diags(own) @ inputs.T).toarray() + gist @ gist.T
    codes = sorted({note.code for note in notes})
    targets = np.array([[note.code == code for code in codes] for note in notes], float)
    shares = np.linalg.solve(likeness + _PENALTY * np.eye(len(notes)), targets)
    weights = own[:, None] * (inputs.T @ shares) + meaning @ (gist.T @ shares)
    return _stored(names, codes, weights, np.array([uses[name] for name in names]))


def _stored(names: Sequence[Feature], codes: Sequence[str], weights: Array, uses: Array) -> bytes:
    spread = np.ptp(weights, axis=1)
    unseen = np.argsort(-spread * (uses == 0), kind="stable")[:_UNSEEN_KEPT]
    kept = np.union1d(unseen, np.flatnonzero(uses >= [1 + isinstance(name, tuple) for name in names]))
    steps = (np.clip(np.round(weights[kept].T * STEPS), -ZERO, ZERO - 1) + ZERO).astype(np.uint8)
    return encode([names[at] for at in kept], dict(zip(codes, map(bytes, steps), strict=True)))


def near_misses(pack: str) -> list[Note]:
    return [Note(pack, UNTROUBLED, str(text)) for code in load_pack(pack).codes for text in code.near_misses]


def main() -> None:
    notes = development_notes()
    vectors = vectors_for(notes)
    for name in BUILT_IN:
        path = Path(load_pack(name).codes[0].file).with_name(WEIGHTS_FILE)
        path.write_bytes(fit([note for note in notes if note.pack == name] + near_misses(name), vectors))
        print(f"{name}: {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
