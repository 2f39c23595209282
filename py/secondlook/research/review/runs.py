"""Opens a `batch` run for review, so that what is checked is what the run found."""

import zipfile
import zlib
from collections import defaultdict
from collections.abc import Generator
from dataclasses import dataclass, field
from io import SEEK_END
from pathlib import Path, PurePosixPath
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import IO, Any

from ...codebook import load_codes
from ...intake import Source, limits
from ...models import ConversationReport, InputError
from ...models.research import LoggedCode, LoggedCodebook
from ...pipeline import Progress
from ...wording import t
from ..corpus.store import STORE, Store, open_run
from ..corpus.task import digest
from .log import Log
from .own_files import head_of


@dataclass
class Run:
    # Each with its participant.
    conversations: list[tuple[ConversationReport, str]] = field(default_factory=list)
    # The codes that are not ours, and which of all its codes are hidden until asked for.
    books: list[LoggedCodebook] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def is_run(file: Source) -> bool:
    return head_of(file).startswith(b"SQLite format 3\0") or _zipped(file) is not None


def _zipped(file: Source) -> str | None:
    """The run's name in a zip of its folder."""
    if not head_of(file).startswith(b"PK\3\4"):
        return None
    try:
        with zipfile.ZipFile(file.stream) as archive:
            return next((name for name in archive.namelist() if PurePosixPath(name).name == STORE), None)
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return None
    finally:
        file.stream.seek(0)


def join_run(log: Log, run: Run) -> tuple[set[str], int]:
    """The run's conversations by id, and how many of the log's came with findings that this run lacks."""
    # An older log has no digests, but only a run gave it participants.
    earlier = {id: each.run for id, each in log.conversations.items() if each.run or each.group}
    now: dict[str, str] = {}
    for report, participant in run.conversations:
        id = log.add_conversation(report.title, report.turns, participant)
        found = digest(sorted((f.turn, f.code, f.start, f.end) for f in report.findings))
        # Of two copies, the first is shown.
        log.conversations[id].run = now.setdefault(id, found)
    return set(now), sum(id not in now or found not in (None, now[id]) for id, found in earlier.items())


def read_run(file: Source) -> Generator[Progress, None, Run]:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        try:
            _unpack(file, folder / STORE)
            with open_run(folder) as store:
                return (yield from _read(store))
        except InputError as error:
            message = str(error).replace(str(folder / STORE), file.name).replace(scratch, file.name)
            raise InputError(message, error.id) from None
        except (ValueError, TypeError, LookupError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error):
            raise InputError(t("{name} is damaged or locked.", name=file.name), "bad-run") from None


def _unpack(file: Source, path: Path) -> None:
    def copy(stream: IO[bytes], size: int) -> None:
        if size > limits.CHAT_BYTES:
            excess = t("{size} MB of chat data", size=limits.CHAT_BYTES // limits.MB)
            raise limits.too_large(file.name, excess)
        stream.seek(0)
        with path.open("wb") as target:
            copyfileobj(stream, target)

    if (member := _zipped(file)) is None:
        return copy(file.stream, file.stream.seek(0, SEEK_END))
    with zipfile.ZipFile(file.stream) as archive, archive.open(member) as stream:
        return copy(stream, archive.getinfo(member).file_size)


def _read(store: Store) -> Generator[Progress, None, Run]:
    run = Run(books=_own_codebooks(store), hidden=store.fact("hidden") or [])
    count, codes = store.one("SELECT count(*) FROM conversations"), store.fact("codes")
    for entry in store.distinct():
        report = entry.report
        if any(
            f.code not in codes or report.turns[f.turn].text[f.start : f.end] != f.quote
            for f in report.findings
        ):
            raise ValueError("A finding does not quote its message.")
        run.conversations.append((report, entry.participant))
        yield Progress(len(run.conversations), 0, len(run.conversations) / count)
    if store.unanswered():
        run.notices.append(t("The language model has read only part of this run."))
    if store.one("SELECT 1 FROM notices WHERE failed"):
        run.notices.append(t("The run could not read everything. Its notices table says what is missing."))
    return run


def _own_codebooks(store: Store) -> list[LoggedCodebook]:
    """Earlier runs kept only each code's id and speaker."""
    ours = load_codes()
    described = {code["id"]: code for code in store.fact("own") or ()}
    books: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for id, scope in store.fact("codes").items():
        if id not in ours:
            bare = {
                "id": id,
                "codebook": "run",
                "scope": scope,
                "name": id,
                "definition": "",
                "exclusions": "",
            }
            code = described.get(id, bare)
            # An edited copy of our codebook may have added a code, and must not take the place of ours.
            taken = any(each.codebook == code["codebook"] for each in ours.values())
            books["run" if taken else code["codebook"]].append(code)
    return [
        LoggedCodebook(id=id, version=f"run-{digest(codes)}", codes=[LoggedCode(**code) for code in codes])
        for id, codes in books.items()
    ]
