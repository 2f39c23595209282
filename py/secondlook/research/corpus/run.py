"""Reads a corpus into a run, passing over whatever the run already holds."""

import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from hashlib import file_digest
from pathlib import Path

from ...files import open_source
from ...models import InputError
from ...pipeline import Settings
from ...wording import deferred, t, tn
from ..printing import say
from .export import remove_tables
from .inputs import Corpus, InputFile
from .parsing import Note, Parsed, Unparsed, as_bytes, failure, parse
from .store import Store
from .task import Done, Job, Result, describe, pack
from .workers import Workers, spread

# Small files travel together, since every task costs this process a little.
_TASK_BYTES = 100_000
_TASK_FILES = 20
# Even a small corpus is cut this fine, so that the workers end together.
_TASKS_PER_WORKER = 16
# A bigger file is mostly media, or would fill the memory on its way to a cluster. It is parsed here.
_MOST_SENT_BYTES = 64_000_000
_SCRATCH = ".parsed"
_LEFT_SHUT = deferred(
    "It was taken for an export's media, upload or account details. If it is a chat, rename it."
)


def begin(store: Store, corpus: Corpus, settings: Settings) -> None:
    """Refuse to mix this command's results with those of other settings or other files."""
    if not store.one("SELECT 1 FROM conversations"):
        store.set_fact("settings", None)
    store.hold_to("settings", describe(settings))
    store.set_fact("codes", {id: code.scope for id, code in settings.codes.items()})
    store.set_fact("categories", {id: code.category for id, code in settings.codes.items()})
    store.set_fact("hidden", [id for id, code in settings.codes.items() if "hidden" in code.traits])
    # What the review page shows of them.
    shown = {"id", "codebook", "scope", "name", "definition", "exclusions"}
    store.set_fact(
        "own", [code.model_dump(include=shown) for code in settings.codes.values() if not code.built_in]
    )
    hold_to_files(store, corpus)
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
        return bool(digest == _digest(file.path))

    return bool(store.fact("finished")) and all(map(is_known, corpus))


def prune(store: Store, corpus: Corpus) -> int:
    """Erase all that came from files no longer given, and count them. It needs no reader, so no settings."""
    _list_given(store, corpus)
    if count := store.db.execute("DELETE FROM files WHERE name NOT IN (SELECT name FROM given)").rowcount:
        remove_tables(store.folder)
    store.drop_orphaned_requests()
    shutil.rmtree(store.folder / _SCRATCH, ignore_errors=True)
    store.db.commit()
    return count


def _list_given(store: Store, corpus: Corpus) -> None:
    store.db.execute("CREATE TEMP TABLE IF NOT EXISTS given (name TEXT PRIMARY KEY, participant TEXT)")
    store.db.executemany(
        "REPLACE INTO given VALUES (?, ?)", ((file.name, file.participant) for file in corpus)
    )


def hold_to_files(store: Store, corpus: Corpus) -> None:
    _list_given(store, corpus)
    gone = store.column("SELECT DISTINCT file FROM conversations WHERE file NOT IN (SELECT name FROM given)")
    if gone:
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
    """This process only hands out files and stores results. The workers parse and analyse."""

    def __init__(self, store: Store, corpus: Corpus, password: str | None) -> None:
        self._store, self._corpus, self._password = store, corpus, password
        self._size = max(1, sum(file.size() for file in corpus))
        self._bytes_read = 0.0
        # By file: the bytes that its next result stands for.
        self._worth: dict[str, float] = {}
        self.new_conversations = 0

    def run(self, workers: Workers, settings: Settings, progress: Callable[[float], None]) -> None:
        with _scratch(self._store.folder) as scratch:
            jobs = (job for file in self._corpus for job in self._jobs(file, workers, scratch))
            enough = min(_TASK_BYTES, self._size // (_TASKS_PER_WORKER * workers.count()))
            for results in spread(workers, pack(settings), _tasks(jobs, enough)):
                for result in results:
                    self._keep(result)
                self._store.db.commit()
                progress(min(1, self._bytes_read / self._size))
        self._store.set_fact("finished", True)
        self._store.db.commit()

    def _keep(self, result: Result) -> None:
        if isinstance(result, Parsed):
            self._store.db.execute("UPDATE files SET holds = ? WHERE name = ?", (result.holds, result.file))
            for note in result.notes:
                self._note(result.file, note)
            if waiting := sum(len(chunk.wanted) for chunk in result.chunks):
                self._worth[result.file] /= waiting
            else:
                self._bytes_read += self._worth.pop(result.file)
            return
        self._bytes_read += self._worth.get(result.file, 0)
        if isinstance(result, Done):
            self._store.db.execute("INSERT INTO conversations VALUES (NULL, ?, ?, ?, ?, ?, ?)", result)
            self.new_conversations += 1
        else:
            why = t("Conversation {position}: {reason}", position=str(result.position), reason=result.reason)
            self._note(result.file, Note("failed", why, True))

    def _jobs(self, file: InputFile, workers: Workers, scratch: Path) -> Iterator[Job]:
        try:
            job = self._unread(file, scratch)
            if job and not workers.share_our_disk and file.size() <= _MOST_SENT_BYTES:
                job = job._replace(content=as_bytes(job.content), scratch=None)
        except (InputError, OSError) as error:
            job = None
            self._enter(file)
            self._note(file.name, failure(error))
        if job is None:
            self._bytes_read += file.size()
            return
        self._worth[file.name] = file.size()
        if workers.share_our_disk or isinstance(job.content, bytes):
            yield job
        else:
            self._keep(parsed := parse(job))
            yield from (chunk._replace(content=as_bytes(chunk.content)) for chunk in parsed.chunks)

    def _unread(self, file: InputFile, scratch: Path) -> Unparsed | None:
        if file.left_shut:
            self._store.db.execute("DELETE FROM files WHERE name = ?", (file.name,))
            self._enter(file)
            self._note(file.name, Note("left-shut", _LEFT_SHUT(), False))
            return None
        self._recognise(file)
        done = frozenset(self._store.column("SELECT position FROM conversations WHERE file = ?", file.name))
        if self._store.one("SELECT holds FROM files WHERE name = ?", file.name) == len(done):
            return None
        self._store.db.execute("DELETE FROM notices WHERE file = ?", (file.name,))
        self._store.db.execute("UPDATE files SET holds = NULL WHERE name = ?", (file.name,))
        return Unparsed(file.name, file.path.name, file.path, file.size(), done, self._password, scratch)

    def _recognise(self, file: InputFile) -> None:
        """Enter a file, and forget its results if it is not the file that they came from."""
        self._store.db.execute("DELETE FROM notices WHERE file = ? AND failed", (file.name,))
        # A file that was never opened has no results to be told apart from.
        self._store.db.execute("DELETE FROM files WHERE name = ? AND digest = ''", (file.name,))
        if not file.path.is_file():
            raise InputError(t("It is not a file that can be read."), "unreadable")
        digest = _digest(file.path)
        if self._store.one("SELECT digest FROM files WHERE name = ?", file.name) not in (None, digest):
            say(t("{name} has changed, so it is read again.", name=file.name))
            self._store.db.execute("DELETE FROM files WHERE name = ?", (file.name,))
        self._enter(file, digest)

    def _enter(self, file: InputFile, digest: str = "") -> None:
        row = (file.name, file.participant, digest)
        self._store.db.execute("INSERT OR IGNORE INTO files VALUES (?, ?, ?, NULL)", row)

    def _note(self, file: str, note: Note) -> None:
        message = note.message.encode(errors="backslashreplace").decode()
        self._store.db.execute(
            "INSERT INTO notices VALUES (?, ?, ?, ?)", (file, note.id, message, note.failed)
        )


@contextmanager
def _scratch(run: Path) -> Iterator[Path]:
    """Inside the run, which holds the same text. What a killed command left there goes too."""
    folder = run.absolute() / _SCRATCH
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(mode=0o700, exist_ok=True)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _digest(path: Path) -> str:
    with ExitStack() as stack:
        digest: str = file_digest(open_source(path, stack).stream, "sha256").hexdigest()  # type: ignore[call-overload]
    return digest


def _tasks(jobs: Iterable[Job], enough: int) -> Iterator[list[Job]]:
    task: list[Job] = []
    size = 0
    for job in jobs:
        task.append(job)
        size += job.size if isinstance(job, Unparsed) else enough
        if size >= enough or len(task) == _TASK_FILES:
            yield task
            task, size = [], 0
    if task:
        yield task
