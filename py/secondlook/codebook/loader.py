"""Reads a folder of TOML: codebook.toml, and one file per code."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, overload

from pydantic import ValidationError

from ..models import InputError, Model
from ..models.codebook import Code, Codebook
from ..wording import t
from .checks import bad_codebook, check_lists, check_rules

Codes = Mapping[str, Code]
Book = TypeVar("Book", bound=Codebook)
Loaded = TypeVar("Loaded", bound=Model)

HERE = Path(__file__).resolve().parent
BUILT_IN = ("moore", "ismyaialive")
HEADER = "codebook.toml"
LARGEST_FILE = 1_000_000


@cache
def shared_words() -> dict[str, str]:
    """The word lists that every codebook may name."""
    paths = sorted((HERE / "words").glob("*.toml"))
    return {name: pattern for path in paths for name, pattern in _read(path).items()}


@cache
def built_in_codebooks() -> tuple[Codebook, ...]:
    return tuple(load_codebook(HERE / name) for name in BUILT_IN)


def load_codes(*extra_folders: Path) -> Codes:
    """The built-in codes by id, then those of any further codebooks."""
    books = list(built_in_codebooks())
    for folder in extra_folders:
        book = load_codebook(folder)
        if any(book.id == other.id for other in books):
            raise bad_codebook(
                Path(folder) / HEADER, "id", t("another codebook is already called {id}", id=book.id)
            )
        books.append(book)
    return _by_id([code for book in books for code in book.codes])


@overload
def load_codebook(folder: Path) -> Codebook: ...
@overload
def load_codebook(folder: Path, book_model: type[Book], code_model: type[Code]) -> Book: ...
def load_codebook(folder: Path, book_model: type[Codebook] = Codebook, code_model: type[Code] = Code) -> Any:
    """Load one codebook. Pass subclasses of the two models to read one that has further fields."""
    folder = Path(folder)
    header = folder / HEADER
    if not header.is_file():
        raise InputError(
            t("{folder} is not a codebook: it has no {header}.", folder=folder, header=HEADER), "bad-codebook"
        )
    book = _load(header, book_model, codes=[])
    # Our own rules are checked by the tests, which spares every start-up the work.
    built_in = folder.resolve().is_relative_to(HERE.parent)
    paths = sorted(path for path in folder.glob("*.toml") if path != header and path.name[0] != ".")
    book.codes = [_load(p, code_model, codebook=book.id, file=str(p), built_in=built_in) for p in paths]
    if not book.codes:
        raise InputError(
            t("{folder} holds no codes: add one TOML file for each.", folder=folder), "bad-codebook"
        )
    _by_id(book.codes)
    _share_lists(book, header, check=not built_in)
    if not built_in:
        for code in book.codes:
            check_rules(code)
    return book


def _share_lists(book: Codebook, header: Path, *, check: bool) -> None:
    """Give every code the lists of the whole codebook, which may replace shared ones."""
    files = dict.fromkeys(book.words, str(header))
    lists = shared_words() | book.words
    for code in book.codes:
        for name in code.words:
            if name in files:
                raise bad_codebook(
                    code.file, f"words.{name}", t("{file} already has this list", file=files[name])
                )
            files[name] = code.file
        lists |= code.words
        code.words = lists
    if check:
        check_lists(lists, files)


def _by_id(codes: list[Code]) -> dict[str, Code]:
    by_id: dict[str, Code] = {}
    for code in codes:
        if code.id in by_id:
            raise bad_codebook(
                code.file,
                "id",
                t("the codebook {codebook} already has {id}", codebook=by_id[code.id].codebook, id=code.id),
            )
        by_id[code.id] = code
    return by_id


def _load(path: Path, model: type[Loaded], **given: object) -> Loaded:
    fields = _read(path)
    if reserved := sorted(given.keys() & fields.keys()):
        raise bad_codebook(path, reserved[0], t("this field is set when loading, so leave it out"))
    try:
        return model.model_validate(fields | given)
    except ValidationError as error:
        first = error.errors()[0]
        field = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in first["loc"])
        problem = t("there is no such field") if first["type"] == "extra_forbidden" else first["msg"]
        raise bad_codebook(path, field.lstrip("."), problem) from None


def _read(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise ValueError(t("it is larger than 1 MB"))
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError, RecursionError) as error:
        raise InputError(
            t("{path} cannot be read as TOML: {error}.", path=path, error=error), "bad-codebook"
        ) from None
