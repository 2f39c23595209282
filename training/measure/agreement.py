"""How far two labellers agree on the sheets that were labelled twice."""

from collections.abc import Iterator

from ..dataset.labels import Passage
from ..dataset.shared import DATA
from ..dataset.sheets import read_labels
from .figures import kappa

_FAMILIES = {"Codes": ("bot-", "user-", "iaa-"), "Crisis kinds": ("crisis-",), "Fiction": ("fiction",)}


def by_family() -> Iterator[list[str]]:
    pairs = [
        pair
        for path in sorted(DATA.glob("labels/again-*.csv"))
        for pair in zip(read_labels(path), read_labels(path.with_name(path.name[6:])), strict=True)
    ]
    for name, prefixes in _FAMILIES.items():
        yield [name, *(kappa(_verdicts(pairs, prefixes, doubts=doubts)) for doubts in (False, True))]


def _verdicts(
    pairs: list[tuple[Passage, Passage]], prefixes: tuple[str, ...], *, doubts: bool
) -> Iterator[tuple[str, bool, bool]]:
    """One for each sentence and label. With `doubts`, a doubtful label counts as absent."""
    for first, second in pairs:
        for one, other in zip(first.marks, second.marks, strict=True):
            for label in first.known - (set() if doubts else one.unsure | other.unsure):
                if label.startswith(prefixes):
                    yield first.group, label in one.present, label in other.present
