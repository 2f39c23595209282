"""Reads a run with the server named by --llm. A conversation is one request, whose answer is its coverage."""

from collections.abc import Callable, Sequence

from ...llm_read import ReportRead
from ...models import InputError, Report
from ...models.llm import Coverage
from ...pipeline import Settings
from ...readers.llm.reader import LanguageModelReader
from ...readers.llm.reading import ABOUT_ONE_WINDOW
from ...text.names import split_names
from ...wording import t
from .store import Store
from .task import digest


async def read_run(
    store: Store, reader: LanguageModelReader, settings: Settings, progress: Callable[[float], None]
) -> None:
    """Go on from wherever the last command stopped. A failure that would only repeat ends this one."""
    model = reader.info.version
    store.hold_reader("llm", {"--llm-model": model, "prompt": digest(reader.prompt)})
    _hold_to_names(store, reader.names)
    for entry in store.without_requests():
        store.add_request(entry.id, [], model)
    store.db.commit()
    waiting = store.column("SELECT conversation FROM requests WHERE state = 'waiting' ORDER BY id")
    for done, id in enumerate(waiting):
        stored = store.one("SELECT answer FROM requests WHERE conversation = ?", id)
        coverage = [Coverage.model_validate_json(stored)] if stored else []
        report = Report(conversations=[store.report(id)], coverage=coverage)
        read = ReportRead(report, reader, settings)
        try:
            await read.run(lambda part, parts: progress((done + part / parts) / len(waiting)))  # noqa: B023
        finally:
            (record,), failure = read.records, read.failure and read.failure.id
            # A run that has read nothing is not yet tied to this model.
            kept = record.model_dump_json() if record.read else None
            store.set_report(id, report.conversations[0])
            store.db.execute(
                "UPDATE requests SET state = ?, answer = ?, failure = ? WHERE conversation = ?",
                ("failed" if read.unread(record) else "done", kept, failure, id),
            )
            store.db.commit()
        if failure and failure not in ABOUT_ONE_WINDOW:
            return


def _hold_to_names(store: Store, typed: Sequence[str]) -> None:
    """The list may grow, but a name that was hidden stays hidden. The run keeps only their digests."""
    names = {digest(name.lower()) for name in split_names(typed)}
    if store.language_model() and not names.issuperset(store.fact("masked") or ()):
        raise InputError(
            t(
                "--mask lacks a name that {folder} has hidden so far. You may only add names.",
                folder=store.folder,
            ),
            "other-settings",
        )
    store.set_fact("masked", sorted(names))
