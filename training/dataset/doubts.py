"""Picks the next sentences to label: those where the encoder is unsure, or disagrees with their source.

`python -m training.dataset.doubts NAME FOLDER` writes the sheets into FOLDER.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, zip_longest
from pathlib import Path
from random import Random

from secondlook.backends.onnx import OnnxRuntime
from secondlook.models.reader import Window
from secondlook.readers.learned.heads import load_heads
from secondlook.readers.learned.windows import context_of, in_windows, plain, sentences_of

from . import development
from .labels import labels_of
from .shared import side
from .sheets import Excerpt, write_sheets

_FILES = (
    "chats/spirals",
    "chats/ordinary",
    "chats/other-languages",
    "spirals-dev",
    "patterns-dev",
    "benign-dev",
)
_WINDOWS_FROM_A_SOURCE = 350
_SENTENCES = 2600
_NEAR = 1.5


def _unlabelled(chance: Random) -> Iterator[tuple[Excerpt, Window]]:
    seen = {passage.turn.text for passage in development.labelled()}
    by_source = defaultdict(list)
    for chat in side(*_FILES, test=False):
        for number, turn in enumerate(chat.turns):
            if turn.text in seen or chat.fields["source"] == "spiral-bench:quote":
                continue
            seen.add(turn.text)
            spans = sentences_of(turn.text)
            if runs := list(in_windows([end - start for start, end in spans])):
                own = [spans[at] for at in chance.choice(runs)]
                context = context_of(chat.turns[number - 1].text, turn.role) if number else ""
                window = Window(turn.role, (context, *(plain(turn.text[start:end]) for start, end in own)))
                by_source[chat.file, chat.source].append((Excerpt(chat, number, own), window))
    for rows in by_source.values():
        yield from chance.sample(rows, min(len(rows), _WINDOWS_FROM_A_SOURCE))


def doubtful(chance: Random) -> Iterator[Excerpt]:
    """Each label's most doubtful windows in turn, so that rare labels get their share."""
    excerpts, windows = zip(*_unlabelled(chance), strict=True)
    ordinary = {(chat.file, chat.row) for chat in development.ordinary_chats()}
    by_label = defaultdict(list)
    for at, scores in enumerate(OnnxRuntime()(windows)):
        role, chat = windows[at].role, excerpts[at].chat
        for label in sorted(labels_of(role)) if scores else ():
            head = load_heads().by_role[role][label]
            margin = max(row[head.column] for row in scores) - head.threshold
            disagrees = margin > 0 and (chat.file, chat.row) in ordinary and label not in development.EVERYDAY
            if disagrees or abs(margin) < _NEAR:
                by_label[label].append((0 if disagrees else abs(margin), at))
    sentences = 0
    for at in dict.fromkeys(each[1] for each in chain(*zip_longest(*map(sorted, by_label.values()))) if each):
        if sentences < _SENTENCES:
            sentences += len(excerpts[at].sentences)
            yield excerpts[at]


if __name__ == "__main__":
    name, folder = sys.argv[1:]
    chosen = sorted(doubtful(Random(name)), key=lambda each: (each.chat.file, each.chat.row, each.message))
    write_sheets(chosen, Path(folder), name)
