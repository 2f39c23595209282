"""Scores each development note with a small model that was fitted without it."""

from collections.abc import Iterator
from random import Random
from unittest.mock import patch

from secondlook.checkin import BUILT_IN, evidence
from secondlook.readers.learned.weights import Weights

from .fit import fit, near_misses, vectors_for
from .notes import Note, development_notes
from .scores import hypotheses_for, print_scores

_FOLDS = 5


def results() -> Iterator[tuple[Note, list[str]]]:
    every_note = development_notes()
    vectors = vectors_for(every_note)
    for pack in BUILT_IN:
        notes = [note for note in every_note if note.pack == pack]
        Random(0).shuffle(notes)
        for fold in range(_FOLDS):
            others = [note for at, note in enumerate(notes) if at % _FOLDS != fold]
            weights = Weights(fit(others + near_misses(pack), vectors))
            with patch.object(evidence, "weights_of", return_value=weights):
                yield from ((note, hypotheses_for(note)) for note in notes[fold::_FOLDS])


if __name__ == "__main__":
    print_scores(results())
