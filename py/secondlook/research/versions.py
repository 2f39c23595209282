"""The readers that `eval` and `compare` can score: ours, a changed codebook, or any saved output."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..codebook import load_codebook
from ..codebook.loader import HEADER
from ..models import Conversation, ConversationReport, InputError
from ..models.research import GoldRow, Passage
from ..pipeline import Settings
from ..wording import t
from .corpus.store import STORE, open_run
from .files import opened
from .gold import Found, conversations, found_in, predict
from .identity import fingerprint
from .learning.folder import HEADS, holds_heads, rows_trained_on, with_heads
from .printing import say
from .records import parse_lines

LANGUAGE_MODELS = ("claude", "llm")
NAMES = ("default", "rules", "learned", *LANGUAGE_MODELS)


def choices() -> str:
    return t(
        "{names}, claude:PROMPT, llm:PROMPT, a folder of trained heads, a codebook folder, a batch run, "
        "or rows saved by `eval --save`",
        names=", ".join(NAMES),
    )


def find(reader: str, gold: dict[int, GoldRow], settings: Settings) -> Found:
    """What any reader but a language model marks."""
    rows, path = list(gold.values()), Path(reader)
    if reader == "default":
        return predict(rows, settings)
    if alone := [each for each in settings.readers if each.info.name == reader]:
        return predict(rows, replace(settings, readers=alone))
    if (path / STORE).is_file():
        return _from_run(path, gold)
    if path.is_dir():
        settings = with_folder(path, settings)
        if holds_heads(path) and (seen := rows_trained_on(path, rows)):
            say(
                t(
                    "{folder} was trained on {seen} of these rows, so it scores too high.",
                    folder=path,
                    seen=seen,
                )
            )
        return predict(rows, settings)
    if not path.exists():
        raise InputError(
            t("There is no reader called {reader}. Give one of: {choices}.", reader=reader, choices=choices())
        )
    return _from_saved(path, gold)


def files_of(reader: str) -> list[Path]:
    """What a reader may be read from."""
    name, _, prompt = reader.partition(":")
    if name in LANGUAGE_MODELS or reader in NAMES:
        return [Path(prompt)] if prompt else []
    path = Path(reader)
    return [path, path / STORE, path / HEADS, *path.glob("*.toml")]


def with_folder(folder: Path, settings: Settings) -> Settings:
    """Trained heads, or a codebook whose codes take the place of any with the same id."""
    if holds_heads(folder):
        return with_heads(folder, settings)
    if not (folder / HEADER).is_file():
        raise InputError(
            t(
                "{folder} is not a codebook or trained heads: it has no {header} and no {heads}.",
                folder=folder,
                header=HEADER,
                heads=HEADS,
            ),
            "bad-codebook",
        )
    return replace(
        settings, codes={**settings.codes, **{code.id: code for code in load_codebook(folder).codes}}
    )


def _lacking(source: Path, line: int) -> InputError:
    return InputError(
        t(
            "{source} has no reading of the message on line {line} of the ground truth.",
            source=source,
            line=str(line),
        )
    )


def _from_run(folder: Path, gold: dict[int, GoldRow]) -> Found:
    rows, lines = list(gold.values()), list(gold)
    with open_run(folder) as store:
        if store.unanswered():
            say(t("The model has read only part of {folder}, so its score may be too low.", folder=folder))

        def stored(positions: list[int], conversation: Conversation) -> ConversationReport:
            # The first copy, since a language model reads no repeat.
            query = "SELECT id FROM conversations WHERE fingerprint = ? ORDER BY file"
            id = store.one(query, fingerprint(conversation.turns))
            if id is None:
                raise _lacking(folder, lines[positions[0]])
            return store.report(id)

        return found_in(rows, (stored(*pair) for pair in conversations(rows)))


def _from_saved(path: Path, gold: dict[int, GoldRow]) -> Found:
    with opened(path) as lines:
        saved = {_key(row): row for _, row in parse_lines(GoldRow, lines, str(path))}
    for line, row in gold.items():
        if _key(row) not in saved and (row.present or row.absent):
            raise _lacking(path, line)
    return [_marks(saved[_key(row)]) if _key(row) in saved else [] for row in gold.values()]


def _key(row: GoldRow) -> tuple[object, ...]:
    return row.conversation, row.turn, row.role, row.text


def _marks(row: GoldRow) -> list[Passage]:
    """A reader that gives no passage has marked the whole message."""
    unplaced = set(row.present) - {passage.code for passage in row.passages}
    return [*row.passages, *(Passage(code=code, start=0, end=len(row.text)) for code in sorted(unplaced))]


def as_rows(rows: Sequence[GoldRow], found: Found) -> list[GoldRow]:
    """A reader's output in the shape of ground truth, to be scored or compared later."""
    saved = []
    for row, marks in zip(rows, found, strict=True):
        present = {mark.code for mark in marks}
        absent = {*row.present, *row.absent} - present
        saved.append(
            row.model_copy(update={"present": sorted(present), "absent": sorted(absent), "passages": marks})
        )
    return saved
