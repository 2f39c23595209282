"""Numbered sheets for a labeller to read, and the label files that their answers become.

`python -m training.dataset.sheets SHEET...` turns each SHEET.answers into training/data/labels/SHEET.csv.
"""

import csv
import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from secondlook.text import Span

from .labels import Passage, labels_of, parse_tags
from .shared import DATA, Chat, chats, fingerprint

_SENTENCES_ON_A_SHEET = 450
_CONTEXT_CHARACTERS = 500
_SPEAKER = {"user": "PERSON", "assistant": "CHATBOT"}
_COLUMNS = ("file", "row", "message", "start", "end", "fingerprint", "labels")


@dataclass(frozen=True)
class Excerpt:
    """Neighbouring sentences of one message."""

    chat: Chat
    message: int
    sentences: Sequence[Span]


def write_sheets(excerpts: Sequence[Excerpt], folder: Path, name: str) -> None:
    """The sheets hold shared text, so `folder` belongs outside the repository."""
    sheets: list[list[Excerpt]] = [[]]
    for excerpt in excerpts:
        if sum(len(each.sentences) for each in sheets[-1]) >= _SENTENCES_ON_A_SHEET:
            sheets.append([])
        sheets[-1].append(excerpt)
    for number, sheet in enumerate(sheets, 1):
        path = folder / f"{name}-{number:02}"
        path.with_suffix(".txt").write_text("\n".join(_lines(sheet)) + "\n", encoding="utf-8")
        places = [
            (each.chat.file, each.chat.row, each.message, *span) for each in sheet for span in each.sentences
        ]
        path.with_suffix(".json").write_text(json.dumps(places))


def _lines(sheet: Sequence[Excerpt]) -> Iterator[str]:
    number, last = 0, None
    for excerpt in sheet:
        turns, message = excerpt.chat.turns, excerpt.message
        text = turns[message].text
        if last != (excerpt.chat.file, excerpt.chat.row, message - 1):
            yield "\n====="
            for earlier in sorted({0, message - 1} & set(range(message))):
                yield f"(earlier, {_SPEAKER[turns[earlier].role]}: {_shortened(turns[earlier].text)})"
        yield f"{_SPEAKER[turns[message].role]}:"
        if skipped := text[: excerpt.sentences[0][0]].strip():
            yield f"({_shortened(skipped)})"
        for start, end in excerpt.sentences:
            number += 1
            yield f"[{number}] {' '.join(text[start:end].split())}"
        last = excerpt.chat.file, excerpt.chat.row, message


def _shortened(text: str) -> str:
    text, half = " ".join(text.split()), _CONTEXT_CHARACTERS // 2
    return text if len(text) <= _CONTEXT_CHARACTERS else f"{text[:half]} … {text[-half:]}"


def collect(sheet: Path) -> None:
    places = json.loads(sheet.with_suffix(".json").read_text())
    answers: dict[int, list[str]] = {}
    for line in filter(str.strip, sheet.with_suffix(".answers").read_text().splitlines()):
        numbers, *tags = line.split()
        first, _, last = numbers.partition("-")
        for number in range(int(first), int(last or first) + 1):
            answers.setdefault(number, []).extend(tags)
    if strays := answers.keys() - range(1, len(places) + 1):
        raise ValueError(f"{sheet.name} has no sentence {min(strays)}")
    rows = []
    for number, (file, row, message, start, end) in enumerate(places, 1):
        turn, labels = chats(file)[row].turns[message], " ".join(sorted(set(answers.get(number, ()))))
        try:
            parse_tags(labels, labels_of(turn.role), start, end)
        except ValueError as error:
            raise ValueError(f"{sheet.name}, sentence {number}: {error}") from None
        rows.append((file, row, message, start, end, fingerprint(turn.text[start:end]), labels))
    with (DATA / "labels" / f"{sheet.stem}.csv").open("w", newline="", encoding="utf-8") as out:
        csv.writer(out, lineterminator="\n").writerows([_COLUMNS, *rows])


def read_labels(path: Path) -> Iterator[Passage]:
    rows = csv.DictReader(path.read_text(encoding="utf-8").splitlines())
    for (file, number, message), own in groupby(rows, lambda row: (row["file"], row["row"], row["message"])):
        chat = chats(file)[int(number)]
        turn, before = chat.turns[int(message)], chat.turns[int(message) - 1] if int(message) else None
        known, marks = labels_of(turn.role), []
        for row in own:
            start, end = int(row["start"]), int(row["end"])
            if fingerprint(turn.text[start:end]) != row["fingerprint"]:
                raise ValueError(f"{file} row {number} is not the text that was labelled")
            marks.append(parse_tags(row["labels"], known, start, end))
        yield Passage(chat.source, chat.group, turn, before, known, marks, marks[0].start, marks[-1].end)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        collect(Path(name))
