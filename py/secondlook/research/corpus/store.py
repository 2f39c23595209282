"""A run's one record, in SQLite. A transaction lands whole or not at all, which makes resuming safe."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from ...intake.versions import are_apart, version_of
from ...models import ConversationReport, InputError
from ...wording import t

STORE = "run.sqlite"
_VERSION = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
-- `holds` is the number of conversations, known once the file has been parsed to its end.
CREATE TABLE files (name TEXT PRIMARY KEY, participant TEXT NOT NULL, digest TEXT NOT NULL, holds INTEGER);
CREATE INDEX by_participant ON files (participant);
CREATE TABLE conversations (
    id INTEGER PRIMARY KEY AUTOINCREMENT, file TEXT NOT NULL REFERENCES files ON DELETE CASCADE,
    position INTEGER NOT NULL, fingerprint TEXT NOT NULL, messages INTEGER NOT NULL, cautions TEXT NOT NULL,
    report TEXT NOT NULL, UNIQUE (file, position));
CREATE INDEX by_fingerprint ON conversations (fingerprint);
CREATE TABLE notices (
    file TEXT NOT NULL REFERENCES files ON DELETE CASCADE, id TEXT NOT NULL, message TEXT NOT NULL,
    failed INTEGER NOT NULL);
CREATE INDEX notices_by_file ON notices (file);
CREATE TABLE batches (
    token TEXT PRIMARY KEY, time TEXT NOT NULL, remote TEXT, collected INTEGER NOT NULL DEFAULT 0);
CREATE TABLE requests (
    id INTEGER PRIMARY KEY AUTOINCREMENT, conversation INTEGER REFERENCES conversations ON DELETE SET NULL,
    part TEXT NOT NULL, model TEXT NOT NULL, estimate REAL NOT NULL, ceiling REAL NOT NULL,
    state TEXT NOT NULL DEFAULT 'waiting', batch TEXT REFERENCES batches, answer TEXT, failure TEXT);
CREATE INDEX requests_by_conversation ON requests (conversation);
CREATE INDEX requests_by_state ON requests (state);
CREATE TABLE costs (
    batch TEXT NOT NULL REFERENCES batches, model TEXT NOT NULL, usage TEXT NOT NULL, usd REAL NOT NULL);
PRAGMA user_version = {_VERSION};
COMMIT;
"""


class Entry(NamedTuple):
    """One conversation of a run."""

    id: int
    file: str
    position: int
    participant: str
    fingerprint: str
    cautions: str
    report: ConversationReport
    # Whether another file of the same participant holds it too, or holds a later version of it.
    repeat: bool


class Store:
    def __init__(self, folder: Path, db: sqlite3.Connection) -> None:
        self.folder = folder
        self.db = db

    def one(self, query: str, *values: object) -> Any:
        """The first cell of the first row, or None."""
        row = self.db.execute(query, values).fetchone()
        return row and row[0]

    def column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self.db.execute(query, values)]

    def fact(self, name: str) -> Any:
        return json.loads(self.one("SELECT value FROM facts WHERE name = ?", name) or "null")

    def set_fact(self, name: str, value: object) -> None:
        self.db.execute("REPLACE INTO facts VALUES (?, ?)", (name, json.dumps(value)))

    def hold_to(self, name: str, settings: dict[str, str]) -> None:
        """Record settings, or refuse if others are on record: one run never mixes two ways of reading."""
        recorded = self.fact(name) or settings
        if changed := [key for key in settings if recorded.get(key) != settings[key]]:
            was = ", ".join(
                t(
                    "{setting} was {before} and is now {now}",
                    setting=key,
                    before=str(recorded.get(key)),
                    now=settings[key],
                )
                for key in changed
            )
            raise InputError(
                t(
                    "{folder} was begun with other settings ({was}). Use those again, or another --out.",
                    folder=self.folder,
                    was=was,
                ),
                "other-settings",
            )
        self.set_fact(name, settings)

    def language_model(self) -> str | None:
        """The name of the reader, `claude` or `llm`, that has a part in this run."""
        if self.one("SELECT 1 FROM batches"):
            return "claude"
        return (
            "llm" if self.fact("llm") and self.one("SELECT 1 FROM requests WHERE answer NOT NULL") else None
        )

    def hold_reader(self, name: str, settings: dict[str, str]) -> None:
        """Begin or resume a language model's part. Requests that failed get another try."""
        if not self.language_model():
            self.db.execute("DELETE FROM facts WHERE name IN ('claude', 'llm')")
            self.db.execute("DELETE FROM requests")
        self.hold_to(name, settings)
        self.db.execute("UPDATE requests SET state = 'waiting', failure = NULL WHERE state = 'failed'")
        self.drop_orphaned_requests()

    def drop_orphaned_requests(self) -> None:
        """An answer may quote its erased conversation. One that is still out has a cost to be collected."""
        self.db.execute("DELETE FROM requests WHERE conversation IS NULL AND state != 'sent'")

    def without_requests(self) -> Iterator[Entry]:
        return (
            each
            for each in self.distinct()
            if not self.one("SELECT 1 FROM requests WHERE conversation = ?", each.id)
        )

    def add_request(
        self, id: int, part: list[int], model: str, estimate: float = 0, ceiling: float = 0
    ) -> None:
        self.db.execute(
            "INSERT INTO requests (conversation, part, model, estimate, ceiling) VALUES (?, ?, ?, ?, ?)",
            (id, json.dumps(part), model, estimate, ceiling),
        )

    def requests(self, *states: str) -> int:
        return sum(self.one("SELECT count(*) FROM requests WHERE state = ?", state) for state in states)

    def failures(self) -> dict[str, int]:
        return dict(
            self.db.execute("SELECT failure, count(*) FROM requests WHERE state = 'failed' GROUP BY 1")
        )

    def unanswered(self) -> int:
        """Requests that a language model still owes, in a run that it has a part in."""
        return self.requests("waiting", "sent", "answered", "failed") if self.language_model() else 0

    def set_report(self, id: int, report: ConversationReport) -> None:
        self.db.execute("UPDATE conversations SET report = ? WHERE id = ?", (report.model_dump_json(), id))

    def report(self, id: int) -> ConversationReport:
        return ConversationReport.model_validate_json(
            self.one("SELECT report FROM conversations WHERE id = ?", id)
        )

    def entries(self, participant: str | None = None) -> Iterator[Entry]:
        """One at a time, participant by participant, in an order that does not depend on the workers."""
        whose, values = ("", []) if participant is None else ("WHERE participant = ?", [participant])
        rows = self.db.execute(
            f"""SELECT id, file, position, participant, fingerprint, cautions
                FROM conversations JOIN files ON file = name {whose} ORDER BY participant, file, position""",
            values,
        )
        for _, group in groupby(rows, itemgetter(3)):
            own = list(group)
            outdated = self._outdated([id for id, *_ in own])
            first_held: dict[tuple[str, str | None], tuple[str, str | None]] = {}
            for id, file, position, owner, fingerprint, cautions in own:
                report, repeat = self.report(id), id in outdated
                if not repeat:
                    first, its_id = first_held.setdefault(
                        (fingerprint, report.title), (file, report.export_id)
                    )
                    repeat = first != file and not are_apart(its_id, report.export_id)
                yield Entry(id, file, position, owner, fingerprint, cautions, report, repeat)

    def _outdated(self, ids: list[int]) -> set[int]:
        """Those of which another export holds a later version."""
        query = "SELECT json_extract(report, '$.export_id') FROM conversations WHERE id = ?"
        namesakes: dict[str, list[int]] = {}
        for id in ids:
            if export_id := self.one(query, id):
                namesakes.setdefault(export_id, []).append(id)
        outdated: set[int] = set()
        for group in (group for group in namesakes.values() if len(group) > 1):
            versions = {id: version_of(self.report(id)) for id in group}
            outdated |= {
                id
                for id, version in versions.items()
                if any(
                    each.is_of_the_same(version) and each.is_later_than(version) for each in versions.values()
                )
            }
        return outdated

    def distinct(self, participant: str | None = None) -> Iterator[Entry]:
        """A participant who gave two exports gave most conversations twice."""
        return (entry for entry in self.entries(participant) if not entry.repeat)


@contextmanager
def open_run(folder: Path, *, writing: bool = False) -> Iterator[Store]:
    """A writer holds the run until it ends, however it ends. A reader gets only a finished run."""
    if not writing and not (folder / STORE).is_file():
        raise InputError(
            t("{folder} is not the --out folder of a `secondlook batch` run.", folder=folder), "no-run"
        )
    try:
        if writing:
            _create(folder)
        with closing(sqlite3.connect(folder / STORE, timeout=1)) as db:
            store = Store(folder, db)
            _prepare(store, writing)
            yield store
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
            raise InputError(
                t("Another command is using {folder}. Wait for it to end.", folder=folder), "busy"
            ) from None
        raise InputError(
            t("Could not use {folder}: {error}.", folder=folder / STORE, error=error), "bad-run"
        ) from None


def _create(folder: Path) -> None:
    try:
        # The run holds the text of every conversation.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / STORE).touch(mode=0o600)
    except OSError as error:
        raise InputError(
            t("Could not write to {folder}: {reason}.", folder=folder, reason=error.strerror or error),
            "unwritable",
        ) from None


def _prepare(store: Store, writing: bool) -> None:
    if writing:
        store.db.executescript(
            """PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA locking_mode = EXCLUSIVE;
               BEGIN EXCLUSIVE; COMMIT;"""
        )
        if not store.one("SELECT count(*) FROM sqlite_master"):
            store.db.executescript(_SCHEMA)
    version = store.one("PRAGMA user_version")
    if version not in (0, _VERSION):
        raise InputError(
            t("{folder} is in a format version that this Second Look cannot read.", folder=store.folder),
            "bad-run",
        )
    if not writing and not (version and store.fact("finished")):
        raise InputError(
            t("The run in {folder} is unfinished. Repeat its batch command first.", folder=store.folder),
            "bad-run",
        )
