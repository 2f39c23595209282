"""A head for every code that a study's ground truth can teach, and how well each does."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pydantic import ValidationError

from ...backends.onnx import OnnxRuntime
from ...codebook import Codes
from ...models import InputError
from ...models.codebook import Code
from ...models.heads import TrainedHead
from ...models.research import GoldRow, Passage
from ...wording import t
from ..gold import apart
from ..scoring import Figures, score
from .examples import bare_code, encode, groups_of, is_labelled
from .validation import FEWEST, Learned, is_enough, learn

# Every sentence's vector is held in memory: about 2 GB at this size.
MOST_CHARACTERS = 15_000_000
_SHARE_OF_ENCODING = 0.7


class Study(NamedTuple):
    codes: Codes
    heads: dict[str, TrainedHead]
    figures: Figures


def train(gold: dict[int, GoldRow], known: Codes, progress: Callable[[float], None]) -> Study:
    rows = list(gold.values())
    if sum(len(row.text) for row in rows if row.present or row.absent) > MOST_CHARACTERS:
        raise InputError(
            t("Training takes at most {limit} characters of labelled messages.", limit=MOST_CHARACTERS),
            "too-large",
        )
    unit, groups = groups_of(rows)
    labelled = sorted({id for row in rows for id in (*row.present, *row.absent)})
    codes = {id: known.get(id) or _bare(id, rows) for id in labelled}
    codes = {id: code for id, code in codes.items() if _has_labels(code, rows, groups)}
    examples = encode(rows, codes, OnnxRuntime(), lambda share: progress(share * _SHARE_OF_ENCODING))
    learned: dict[str, Learned] = {}
    for done, (id, code) in enumerate(codes.items(), 1):
        if result := learn(code, examples[id], rows, groups):
            learned[id] = result
        progress(_SHARE_OF_ENCODING + (1 - _SHARE_OF_ENCODING) * done / len(codes))
    if not learned:
        raise InputError(too_few(), "no-labels")
    real, synthetic = (_figures(gold, learned, synthetic=side) for side in (False, True))
    figures = real | {"held_out": unit, "not_trained": [id for id in labelled if id not in learned]}
    figures |= {"synthetic": synthetic} if synthetic["rows"] else {}
    return Study(codes, {id: each.head for id, each in learned.items()}, figures)


def too_few() -> str:
    return t(
        "To be learned, a code must be present on at least {fewest} messages and absent on as many, each in "
        "two or more groups.",
        fewest=FEWEST,
    )


def _bare(id: str, rows: Sequence[GoldRow]) -> Code:
    try:
        return bare_code(id, rows)
    except ValidationError:
        raise InputError(
            t("{code} cannot be a code's id. Use lower-case words joined by hyphens.", code=repr(id[:80])),
            "bad-record",
        ) from None


def _has_labels(code: Code, rows: Sequence[GoldRow], groups: Sequence[object]) -> bool:
    own = [at for at, row in enumerate(rows) if is_labelled(row, code)]
    return is_enough([code.id in rows[at].present for at in own], [groups[at] for at in own])


def _figures(gold: dict[int, GoldRow], learned: dict[str, Learned], *, synthetic: bool) -> Figures:
    def scored(marked: dict[str, list[int]]) -> dict[str, Figures]:
        found: list[list[Passage]] = [[] for _ in gold]
        for id, positions in marked.items():
            for at in positions:
                found[at].append(Passage(code=id, start=0, end=0))
        rows, marks = apart(gold, found, synthetic=synthetic)
        return {id: figures for id, figures in score(list(rows.values()), marks).items() if id in marked}

    return {
        "rows": sum(row.synthetic == synthetic for row in gold.values() if row.present or row.absent),
        "codes": scored({id: each.marked for id, each in learned.items()}),
        "shipped": scored({id: each.shipped for id, each in learned.items() if each.shipped is not None}),
    }
