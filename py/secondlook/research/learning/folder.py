"""The folder that `train` writes, and the reader that `--reader DIR` makes of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

import numpy

from ...backends.onnx import Features, OnnxRuntime
from ...codebook import Codes
from ...codebook.loader import HEADER
from ...models import InputError
from ...models.codebook import Code
from ...models.heads import HeadsFile, TrainedHead
from ...models.reader import Window
from ...models.research import GoldRow
from ...pipeline import Settings
from ...readers import Reader
from ...readers.learned import LearnedReader
from ...readers.learned.heads import FICTION, Head, head_of, load_heads
from ...readers.learned.survey import Scores
from ...wording import t
from ..files import opened, write_text
from ..gold import conversations
from ..identity import fingerprint
from ..records import parse
from .fitting import Fitted

HEADS = "heads.json"


def holds_heads(folder: Path) -> bool:
    """A codebook stays a codebook, whatever else lies in it."""
    return (folder / HEADS).is_file() and not (folder / HEADER).exists()


def write_heads(folder: Path, heads: dict[str, TrainedHead], codes: Codes, rows: Sequence[GoldRow]) -> None:
    file = HeadsFile(
        format="secondlook-heads",
        version=1,
        encoder=load_heads().version,
        codes=[_described(codes[id]) for id in heads if not codes[id].built_in],
        heads=heads,
        trained_on=sorted(
            {
                fingerprint(chat.turns)
                for positions, chat in conversations(rows)
                if any(rows[at].present or rows[at].absent for at in positions)
            }
        ),
    )
    write_text(folder / HEADS, file.model_dump_json(exclude_defaults=True) + "\n")


def _described(code: Code) -> Code:
    """Its rules stay in its codebook, where they are checked."""
    return code.model_copy(update={"rules": [], "near_misses": [], "unless": None, "built_in": False})


def read_heads(folder: Path) -> HeadsFile:
    with opened(folder / HEADS) as stream:
        return parse(HeadsFile, stream.read(), str(folder / HEADS))


def rows_trained_on(folder: Path, rows: Sequence[GoldRow]) -> int:
    known = set(read_heads(folder).trained_on)
    return sum(len(positions) for positions, chat in conversations(rows) if fingerprint(chat.turns) in known)


def with_heads(folder: Path, settings: Settings) -> Settings:
    """The same readers, with these heads in place of the encoder's own for their codes."""
    file = read_heads(folder)
    if file.encoder != load_heads().version:
        raise InputError(
            t(
                "The heads in {folder} were trained on another encoder ({theirs}) than this one ({ours}). "
                "Run `secondlook train` again.",
                folder=folder,
                theirs=ascii(file.encoder[:16]).strip("'"),
                ours=load_heads().version,
            ),
            "other-encoder",
        )
    codes = {**settings.codes, **{c.id: _described(c) for c in file.codes if c.id not in settings.codes}}
    scopes = {code.id: code.scope for code in file.codes}
    for id in file.heads:
        if id not in codes or codes[id].scope != scopes.get(id, codes[id].scope):
            raise InputError(
                t(
                    "The head for {code} in {folder} fits no code of that speaker.",
                    code=repr(id),
                    folder=folder,
                ),
                "bad-record",
            )
    heads = [
        (Fitted(numpy.array(head.weights, numpy.float32), head.shipped_weight, head.bias), head_of(codes[id]))
        for id, head in file.heads.items()
    ]
    # Their scores follow ours, so they count from the end.
    columns = enumerate(file.heads.items(), -len(heads))
    trained = {id: Head(column, 0, head.precision) for column, (id, head) in columns}
    version = sha256(file.model_dump_json().encode()).hexdigest()[:16]

    def taught(reader: Reader) -> Reader:
        if not (isinstance(reader, LearnedReader) and isinstance(reader.runtime, OnnxRuntime)):
            return reader
        runtime = _WithHeads(reader.runtime, heads)
        return replace(reader, runtime=runtime, trained=trained, trained_version=version)

    return replace(settings, codes=codes, readers=[taught(reader) for reader in settings.readers])


@dataclass(frozen=True)
class _WithHeads:
    runtime: OnnxRuntime
    # Each with our own head for its code, if we have one.
    heads: list[tuple[Fitted, Head | None]]

    def __call__(self, windows: Sequence[Window]) -> list[Scores]:
        return [self._scores(features) for features in self.runtime.features(windows)]

    def _scores(self, features: Features) -> Scores:
        ours = features.scores
        theirs = [
            fitted.scores(features.vectors, None if head is None else ours[:, head.column] - head.threshold)
            for fitted, head in self.heads
        ]
        if not features.gate_opened:
            # Codes that the lab did not train are marked just as without its heads.
            is_fiction = numpy.arange(ours.shape[1]) == load_heads().by_role["assistant"][FICTION].column
            ours = numpy.where(is_fiction, ours, -numpy.inf)
        scores: Scores = numpy.column_stack([ours, *theirs]).tolist()
        return scores
