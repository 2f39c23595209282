"""Writes rows as JSON Lines, CSV or Parquet, a few at a time."""

import csv
import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from ...text.controls import ESCAPES, spelled_out
from ..files import replacing, require_extra

Columns = Mapping[str, type]
Row = Mapping[str, object]
Write = Callable[[Row], object]

# Spreadsheets pass over leading space and control characters before they look for a formula.
_FORMULA = re.compile(r"[\t\r\n]|[\s\x00-\x1f\u200b\ufeff]*[=+\-@＝＋－＠]")
_ROWS_PER_GROUP = 5000


def as_text(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    return spelled_out(f"'{cell}" if _FORMULA.match(cell) else cell, ESCAPES)


@contextmanager
def _jsonl(path: Path, columns: Columns) -> Iterator[Write]:
    with path.open("w", encoding="utf-8", newline="") as file:
        yield lambda row: file.write(json.dumps({name: row.get(name) for name in columns}) + "\n")


@contextmanager
def _csv(path: Path, columns: Columns) -> Iterator[Write]:
    with path.open("w", encoding="utf-8", newline="") as file:
        # Quoting all text keeps a semicolon or a tab from starting a cell of its own.
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(columns)
        yield lambda row: writer.writerow([as_text(row.get(name)) for name in columns])


@contextmanager
def _parquet(path: Path, columns: Columns) -> Iterator[Write]:
    import pyarrow
    import pyarrow.parquet

    types = {str: pyarrow.string(), int: pyarrow.int64(), float: pyarrow.float64(), bool: pyarrow.bool_()}
    schema = pyarrow.schema([(name, types[kind]) for name, kind in columns.items()])
    rows: list[Row] = []

    def flush() -> None:
        writer.write_table(pyarrow.Table.from_pylist(rows, schema))
        rows.clear()

    def write(row: Row) -> None:
        if len(rows) == _ROWS_PER_GROUP:
            flush()
        rows.append(row)

    with pyarrow.parquet.ParquetWriter(path, schema) as writer:
        yield write
        flush()


FORMATS = {"jsonl": _jsonl, "csv": _csv, "parquet": _parquet}


def check_format(format: str) -> None:
    if format == "parquet":
        require_extra("pyarrow", "research", "Parquet")


@contextmanager
def table_writer(folder: Path, name: str, format: str, columns: Columns) -> Iterator[Write]:
    with replacing(folder / f"{name}.{format}") as draft, FORMATS[format](draft, columns) as write:
        yield write
