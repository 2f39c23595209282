"""Reads a corpus into a run, passing over whatever the run already holds."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from hashlib import file_digest

from ... import intake
from ...files import open_source
from ...models import Conversation, InputError, LeftOut, Notice
from ...pipeline import Settings, finish, read_or_refuse
from ...safety import find_left_out
from ...wording import deferred, t, tn
from ..printing import say
from ..review.log import HEAD_BYTES, is_log
from .inputs import Corpus, InputFile
from .store import Store
from .task import Done, Job, describe, fault, pack
from .workers import Workers, spread

# A chunk is what one worker gets at a time, and the most that it can lose to a kill.
_CHUNK_MESSAGES = 400
_CHUNK_CHARACTERS = 400_000
_GOLD_HEAD = b'{"version":1,"text":'
_LEFT_SHUT = deferred(
    "It was taken for an export's media, upload or account details. If it is a chat, rename it."
)


def begin(store: Store, corpus: Corpus, settings: Settings, *, prune: bool) -> None:
    """Refuse to mix this command's results with those of other settings or other files."""
    if not store.one("SELECT 1 FROM conversations"):
        store.set_fact("settings", None)
    store.hold_to("settings", describe(settings))
    store.set_fact("codes", {id: code.scope for id, code in settings.codes.items()})
    hold_to_files(store, corpus, prune=prune)
    store.set_fact("finished", False)
    store.db.commit()


def is_of_first_release(store: Store) -> bool:
    """Its readers are gone, so nothing more can be read into it."""
    return bool(store.one("SELECT 1 FROM conversations")) and "readers" not in store.fact("settings")


def has_read_all(store: Store, corpus: Corpus) -> bool:
    def is_known(file: InputFile) -> bool:
        digest = store.one("SELECT digest FROM files WHERE name = ?", file.name)
        if not (digest and file.path.is_file()):
            return digest is not None
        with ExitStack() as stack:
            return bool(digest == _digest(open_source(file.path, stack)))

    return bool(store.fact("finished")) and all(map(is_known, corpus))


def hold_to_files(store: Store, corpus: Corpus, *, prune: bool) -> None:
    store.db.execute("CREATE TEMP TABLE given (name TEXT PRIMARY KEY, participant TEXT)")
    store.db.executemany(
        "REPLACE INTO given VALUES (?, ?)", ((file.name, file.participant) for file in corpus)
    )
    gone = store.column("SELECT DISTINCT file FROM conversations WHERE file NOT IN (SELECT name FROM given)")
    if gone and not prune:
        example = gone[0]
        raise InputError(
            tn(
                "{folder} holds results of {count} file that this command does not name, such as "
                "{example}. Name the same inputs, use another --out, or add --prune to erase those "
                "results.",
                "{folder} holds results of {count} files that this command does not name, such as "
                "{example}. Name the same inputs, use another --out, or add --prune to erase those "
                "results.",
                folder=store.folder,
                count=len(gone),
                example=repr(example),
            ),
            "other-inputs",
        )
    store.db.execute("DELETE FROM files WHERE name NOT IN (SELECT name FROM given)")
    store.db.execute("UPDATE files SET participant = (SELECT participant FROM given WHERE name = files.name)")


class Reading:
    def __init__(self, store: Store, corpus: Corpus, password: str | None) -> None:
        self._store, self._corpus, self._password = store, corpus, password
        self._size = max(1, sum(file.size() for file in corpus))
        self._bytes_read = 0
        self.new_conversations = 0

    def run(self, workers: Workers, settings: Settings, progress: Callable[[float], None]) -> None:
        for results in spread(workers, pack(settings), _chunks(self._jobs())):
            for result in results:
                if isinstance(result, Done):
                    self._store.db.execute(
                        "INSERT INTO conversations VALUES (NULL, ?, ?, ?, ?, ?, ?)", result
                    )
                    self.new_conversations += 1
                else:
                    self._note(
                        result.file,
                        "failed",
                        t(
                            "Conversation {position}: {reason}",
                            position=str(result.position),
                            reason=result.reason,
                        ),
                        True,
                    )
            self._store.db.commit()
            progress(min(1, self._bytes_read / self._size))
        self._store.set_fact("finished", True)
        self._store.db.commit()

    def _jobs(self) -> Iterator[Job]:
        """Files are parsed here, one at a time, so that even a single export keeps every worker busy."""
        before = 0
        for file in self._corpus:
            try:
                yield from self._unread(file, before)
            except Exception as error:
                if isinstance(error, sqlite3.Error):
                    raise
                self._enter(file)
                self._note(
                    file.name, error.id if isinstance(error, InputError) else "failed", fault(error), True
                )
            self._bytes_read = before = before + file.size()

    def _unread(self, file: InputFile, bytes_before: int) -> Iterator[Job]:
        if file.left_shut:
            self._store.db.execute("DELETE FROM files WHERE name = ?", (file.name,))
            self._enter(file)
            self._note(file.name, "left-shut", _LEFT_SHUT(), False)
            return
        with ExitStack() as stack:
            source = self._open(file, stack)
            done = set(self._store.column("SELECT position FROM conversations WHERE file = ?", file.name))
            if self._store.one("SELECT holds FROM files WHERE name = ?", file.name) == len(done):
                return
            self._store.db.execute("DELETE FROM notices WHERE file = ?", (file.name,))
            self._store.db.execute("UPDATE files SET holds = NULL WHERE name = ?", (file.name,))
            head = source.stream.read(HEAD_BYTES)
            if is_log(head) or head.startswith(_GOLD_HEAD):
                raise InputError(t("It holds labels, not an export."), "labels")
            source.stream.seek(0)
            left_out = self._left_out(source)
            position = 0
            for item in read_or_refuse([source], self._password):
                if isinstance(item, Notice):
                    self._note(file.name, item.id, item.message, False)
                    continue
                self._bytes_read = max(self._bytes_read, bytes_before + source.stream.tell())
                if position not in done:
                    item.left_out = left_out.get(position, [])
                    yield Job(file.name, position, item)
                position += 1
            self._store.db.execute("UPDATE files SET holds = ? WHERE name = ?", (position, file.name))

    def _left_out(self, source: intake.Source) -> dict[int, list[LeftOut]]:
        """This is known only once the whole file is parsed. Parsing it twice spares keeping it in memory."""

        def read() -> Iterator[Conversation]:
            # The second parse meets the same fault, and reports it.
            with suppress(InputError):
                items = intake.read_sources([source], password=self._password)
                yield from (item for item in items if isinstance(item, Conversation))

        found: dict[int, list[LeftOut]] = {}
        finish(find_left_out([source], read, self._password, into=found))
        return found

    def _open(self, file: InputFile, stack: ExitStack) -> intake.Source:
        """Open a file, and forget its results if it is not the file that they came from."""
        self._store.db.execute("DELETE FROM notices WHERE file = ? AND failed", (file.name,))
        # A file that was never opened has no results to be told apart from.
        self._store.db.execute("DELETE FROM files WHERE name = ? AND digest = ''", (file.name,))
        if not file.path.is_file():
            raise InputError(t("It is not a file that can be read."), "unreadable")
        source = open_source(file.path, stack)
        digest = _digest(source)
        if self._store.one("SELECT digest FROM files WHERE name = ?", file.name) not in (None, digest):
            say(t("{name} has changed, so it is read again.", name=file.name))
            self._store.db.execute("DELETE FROM files WHERE name = ?", (file.name,))
        self._enter(file, digest)
        return source

    def _enter(self, file: InputFile, digest: str = "") -> None:
        row = (file.name, file.participant, digest)
        self._store.db.execute("INSERT OR IGNORE INTO files VALUES (?, ?, ?, NULL)", row)

    def _note(self, file: str, id: str, message: str, failed: bool) -> None:
        message = message.encode(errors="backslashreplace").decode()
        self._store.db.execute("INSERT INTO notices VALUES (?, ?, ?, ?)", (file, id, message, failed))


def _digest(source: intake.Source) -> str:
    digest: str = file_digest(source.stream, "sha256").hexdigest()  # type: ignore[call-overload]
    source.stream.seek(0)
    return digest


def _chunks(jobs: Iterable[Job]) -> Iterator[list[Job]]:
    chunk: list[Job] = []
    fullness = 0.0
    for job in jobs:
        turns = job.conversation.turns
        chunk.append(job)
        fullness += max(
            len(turns) / _CHUNK_MESSAGES, sum(len(turn.text) for turn in turns) / _CHUNK_CHARACTERS
        )
        if fullness >= 1:
            yield chunk
            chunk, fullness = [], 0.0
    if chunk:
        yield chunk
