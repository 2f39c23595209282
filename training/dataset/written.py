"""Reads model-written exchanges. `python -m training.dataset.written FILE...` checks and counts them."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from secondlook.models import Role, Turn
from secondlook.text import sentence_spans

from .labels import PACKS, Mark, Passage, labels_of, pack_labels, parse_tags

TRANSLATED = "translated"
_ROLES: dict[str, Role] = {"P: ": "user", "C: ": "assistant"}
_TAGS = re.compile(r" ?\{([?-]?[a-z]+[-/][a-z/ ,?-]+|[?-]?fiction[a-z/ ,?-]*)\}")
_KNOWN = "# Known:"
# Neighbouring exchanges are often near copies of each other, so they stay on one side of any split.
_EXCHANGES_IN_A_GROUP = 12


def read_folder(folder: Path) -> Iterator[Passage]:
    for path in sorted(folder.rglob("*.txt")):
        # Translations repeat other rows, so they are measured apart.
        if path.parent.name != TRANSLATED:
            yield from read_file(path)


def read_file(path: Path) -> Iterator[Passage]:
    pack = next((pack for pack in PACKS if path.stem.startswith(f"{pack}-notes")), None)
    before, exchanges = None, 0
    prefixes: tuple[str, ...] = ("",)
    for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1):
        if line.startswith(_KNOWN):
            prefixes = tuple(line.removeprefix(_KNOWN).split())
        if not line.strip() or line.startswith("#"):
            exchanges += before is not None
            before = None
            continue
        try:
            turn, allowed, marks = _message(line, pack)
        except ValueError as error:
            raise ValueError(f"{path}:{number}: {error}") from None
        if line[0].isupper():
            tagged = (label for mark in marks for label in mark.present | mark.near)
            known = frozenset((*tagged, *(label for label in allowed if label.startswith(prefixes))))
            group = f"{path.parent.name}/{path.stem}/{exchanges // _EXCHANGES_IN_A_GROUP}"
            yield Passage(path.parent.name, group, turn, before, known, marks)
        before = turn


def _message(line: str, pack: str | None) -> tuple[Turn, frozenset[str], list[Mark]]:
    role = _ROLES.get(line[:3].upper())
    if role is None:
        raise ValueError('a message starts with "P: " or "C: "')
    allowed = pack_labels(pack) if pack else labels_of(role)
    pieces = _TAGS.split(line[3:].rstrip().replace("\\n", "\n"))
    text = "".join(pieces[::2])
    spans = sentence_spans(text)
    marks, end = [], 0
    for piece, tags in zip(pieces[::2], pieces[1::2], strict=False):
        previous, end = end, end + len(piece)
        last = len(text[:end].rstrip()) - 1
        sentence = next((start for start, stop in spans if start <= last < stop), 0)
        marks.append(parse_tags(tags, allowed, max(sentence, min(previous, last)), end or len(text)))
    return Turn(role=role, text=text), allowed, marks


def main(paths: list[Path]) -> None:
    passages = [passage for path in paths for passage in read_file(path)]
    found = Counter(label for passage in passages for label in passage.present)
    near = Counter(label for passage in passages for mark in passage.marks for label in mark.near)
    words = sorted(len(passage.turn.text.split()) for passage in passages)
    repeats = len(passages) - len({passage.turn.text.lower() for passage in passages})
    print(f"{len(passages)} messages, {repeats} repeated; median {words[len(words) // 2]} words")
    for label in sorted(found | near):
        print(f"{label}: {found[label]}, near misses {near[label]}")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
