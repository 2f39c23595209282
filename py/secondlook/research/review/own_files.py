"""Knows the files that the workbench writes. Read as a chat, each would be one conversation of nonsense."""

import json
import re
from collections.abc import Iterable

from ...intake import Source
from ...models import InputError
from ...wording import t
from ..corpus.export import TABLES
from ..corpus.store import STORE
from ..share_layout import LOOK_UP, MARK, REVIEW, SHARED
from ..tables.summary import PAGE, SUMMARIES

_HEAD_BYTES = 4000
_LONGEST_ROW = 4_000_000
_JSON_VALUE = r'(?:"(?:[^"\\]|\\.)*"|[^",]*), '
# Parquet, and a table with no rows.
_MAYBE_A_TABLE = re.compile(r"PAR1|\Z")
# A key, heads or a history of scores.
_RECORD = re.compile(r'\{\s*"format":\s*"secondlook-(?!review|work)')
_PLOTS = re.compile(r"<!doctype html>\n<html lang=.{0,120}\"default-src 'none'; style-src 'sha256-")
_KNOWN_NAME = re.compile(rf"costs\.jsonl|{PAGE}|{STORE}-journal|tuned-prompt-\d+\.md|\..+\.partial")


def _beginning_with(tables: Iterable[list[str]]) -> re.Pattern[str]:
    """A table is known by its first columns: as a CSV header, or as the keys of a row."""
    forms = []
    for columns in tables:
        forms.append("[,;]".join(f'"?{name}\\b"?' for name in columns))
        forms.append(r"\{" + _JSON_VALUE.join(f'"{name}": ' for name in columns))
    return re.compile("|".join(forms))


_OF_A_RUN = _beginning_with(
    list(columns)[:3] for columns in (*TABLES.values(), *SUMMARIES.values(), LOOK_UP, REVIEW)
)
# More columns, since a lab's own table of chats may well begin with conversation, participant and turn.
_OF_A_SHARE = _beginning_with(columns[:6] for columns in SHARED.values())


def head_of(file: Source) -> bytes:
    head = file.stream.read(_HEAD_BYTES)
    file.stream.seek(0)
    return head


def without_own_files(files: list[Source], *, beside_a_run: bool) -> list[Source]:
    """Beside a run they are passed over, so that its whole folder can be chosen. Alone they are refused."""
    if beside_a_run:
        return [file for file in files if not (_refusal(file) or _is_spare(file))]
    refusals = sorted(filter(None, map(_refusal, files)))
    if refusals:
        raise InputError(refusals[0][1], "no-run")
    return files


def _is_spare(file: Source) -> bool:
    return bool(_KNOWN_NAME.fullmatch(file.name) or _MAYBE_A_TABLE.match(_text_of(file)))


def _text_of(file: Source) -> str:
    return head_of(file).decode("utf-8-sig", "replace")


def _refusal(file: Source) -> tuple[int, str] | None:
    """With its rank: a share holds some of a run's tables too, but no run to choose."""
    head, name = _text_of(file), file.name
    if _OF_A_SHARE.match(head) or head.splitlines()[:1] == [MARK]:
        return 0, t(
            "{name} is part of a share, which holds no chats. Choose the run's {store}.",
            name=name,
            store=STORE,
        )
    if _OF_A_RUN.match(head):
        return 1, t(
            "{name} is a table of a run. Choose {store}, from the same folder.", name=name, store=STORE
        )
    if head.lstrip().startswith("{") and _is_ground_truth(file):
        return 2, t("{name} is ground truth. Choose the review logs, the exports or a run.", name=name)
    if _RECORD.match(head) or _PLOTS.match(head):
        return 3, t("{name} holds no chats. Choose the review logs, the exports or a run.", name=name)
    return None


def _is_ground_truth(file: Source) -> bool:
    try:
        row = json.loads(file.stream.read(_LONGEST_ROW).lstrip().partition(b"\n")[0])
    except (ValueError, RecursionError):
        return False
    finally:
        file.stream.seek(0)
    labelled = isinstance(row, dict) and any(
        isinstance(row.get(side), list) for side in ("present", "absent")
    )
    return labelled and {"text", "role"} <= row.keys()
