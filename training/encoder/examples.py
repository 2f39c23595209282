"""Turns labelled passages into windows with a target for each sentence, roughened anew for each epoch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy
from numpy.typing import NDArray

from secondlook.models import Role
from secondlook.models.reader import Window
from secondlook.readers.learned.windows import context_of, in_windows, plain, sentences_of
from secondlook.text.sentences import LONGEST

from ..dataset.labels import CRISIS, Passage
from ..dataset.roughening import mistyped, unpunctuated
from .model import LABELS

# Targets. SOME marks sentences of which at least one carries the label.
UNKNOWN, ABSENT, NEAR, SOME, PRESENT = range(5)
# Characters. A labelled message shorter than this, such as "Yes, they are", may mean nothing alone.
_STANDS_ALONE = 120


@dataclass(frozen=True)
class Example:
    role: Role
    context: str
    sentences: list[str]
    # [sentence, head]
    targets: NDArray[numpy.int8]
    weight: float = 1.0
    needs_context: bool = False

    @property
    def window(self) -> Window:
        return Window(self.role, (self.context, *self.sentences))


def examples_of(passage: Passage, weight: float = 1.0) -> Iterator[Example]:
    """One for each window, even where nothing is known of it."""
    role, text = passage.turn.role, passage.turn.text
    spans = [span for span in sentences_of(text) if passage.start <= span[0] < (passage.end or len(text))]
    targets = _targets(passage, spans)
    context = context_of(passage.before.text, role) if passage.before else ""
    needs_context = bool(context) and (
        passage.source == "in-context" or (bool(passage.present) and len(text) < _STANDS_ALONE)
    )
    for run in in_windows([end - start for start, end in spans]):
        own = targets[run.start : run.stop].copy()
        # Of a message labelled as a whole, the opening is taken to show the label. The rest may or may not.
        if run.start:
            own[own == SOME] = UNKNOWN
        sentences = [plain(text[slice(*spans[at])]) for at in run]
        yield Example(role, context, sentences, own, weight, needs_context)


def _targets(passage: Passage, spans: Sequence[tuple[int, int]]) -> NDArray[numpy.int8]:
    columns = {label: at for at, label in enumerate(LABELS)}
    targets = numpy.zeros((len(spans), len(columns)), numpy.int8)
    # Risk often builds over several sentences, so the others of such a message teach nothing against it.
    for label in passage.known - passage.present.intersection(CRISIS):
        targets[:, columns[label]] = ABSENT
    for field, value in (("near", NEAR), ("unsure", UNKNOWN), ("present", PRESENT)):
        for mark in passage.marks:
            rows = [
                at
                for at, (start, end) in enumerate(spans)
                if 2 * (min(end, mark.end) - max(start, mark.start)) > min(end - start, mark.end - mark.start)
            ]
            for label in getattr(mark, field):
                targets[rows, columns[label]] = SOME if value == PRESENT and len(rows) > 1 else value
    return targets


def roughened(example: Example, chance: Random, stray_context: str, filler: Example) -> Example:
    """As it might be excerpted, dictated or thumbed, so that tidiness and context give nothing away."""
    if len(example.sentences) > 3 and SOME not in example.targets and chance.random() < 0.15:
        first = chance.randrange(len(example.sentences) - 1)
        rows = slice(first, first + chance.randint(1, 3))
        example = replace(example, sentences=example.sentences[rows], targets=example.targets[rows])
    if len(example.sentences) <= 3 and chance.random() < 0.25:
        example = _padded(example, filler, chance)
    if not example.needs_context and chance.random() < 0.25:
        example = replace(example, context="" if example.context else stray_context)
    if chance.random() < 0.15:
        example = _dictated(example)
    if chance.random() < (0.15 if example.role == "user" else 0.03):
        example = replace(example, sentences=[mistyped(each, chance, 0.02) for each in example.sentences])
    return example


def _padded(example: Example, filler: Example, chance: Random) -> Example:
    """With an ordinary sentence before or after, which teaches that a label stays on its own sentence."""
    at = chance.randrange(len(filler.sentences))
    place = chance.choice((0, len(example.sentences)))
    sentences = [*example.sentences[:place], filler.sentences[at], *example.sentences[place:]]
    return replace(
        example, sentences=sentences, targets=numpy.insert(example.targets, place, filler.targets[at], axis=0)
    )


def _dictated(example: Example) -> Example:
    sentences: list[str] = []
    targets: list[NDArray[numpy.int8]] = []
    for sentence, row in zip(map(unpunctuated, example.sentences), example.targets, strict=True):
        if sentences and len(sentences[-1]) + len(sentence) < LONGEST:
            sentences[-1] += f" {sentence}"
            doubtful = (numpy.minimum(targets[-1], row) == UNKNOWN) & (numpy.maximum(targets[-1], row) < SOME)
            targets[-1] = numpy.where(doubtful, UNKNOWN, numpy.maximum(targets[-1], row))
        else:
            sentences.append(sentence)
            targets.append(row)
    return replace(example, sentences=sentences, targets=numpy.array(targets, numpy.int8))
