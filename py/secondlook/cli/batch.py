"""`secondlook batch`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import AbstractContextManager, closing
from pathlib import Path

from ..models import InputError
from ..pipeline import Settings
from ..research.corpus.export import existing_tables, export, remove_tables
from ..research.corpus.inputs import Corpus
from ..research.corpus.run import Reading, begin, has_read_all, hold_to_files, is_of_first_release, prune
from ..research.corpus.store import STORE, Store, open_run
from ..research.corpus.workers import LocalWorkers, Workers
from ..research.corpus.writers import FORMATS, check_format
from ..research.files import require_extra
from ..research.printing import say
from ..wording import joined, t, tn
from . import llm_flags
from .options import add_reading_options, settings_from
from .progress import progress_in_a_job

_FAILURES_NAMED = 10
_USUAL_FORMAT = "jsonl"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("inputs", metavar="DIR", type=Path, nargs="+", help=t("folders of exports, or files"))
    parser.add_argument(
        "--out",
        metavar="DIR",
        type=Path,
        required=True,
        help=t("the run's folder; name it again to resume"),
    )
    parser.add_argument("--format", choices=FORMATS, help=t("of the tables (default: jsonl)"))
    parser.add_argument("--jobs", metavar="N", type=int, help=t("worker processes (default: one per core)"))
    parser.add_argument("--scheduler", metavar="ADDRESS", help=t("run on this Dask cluster"))
    parser.add_argument("--password", help=t("for encrypted zips"))
    parser.add_argument("--prune", action="store_true", help=t("erase the results of files no longer given"))
    add_reading_options(parser)
    llm_flags.add_model_options(parser)


def run(args: Namespace) -> int:
    # Each worker keeps to one core.
    settings, corpus = settings_from(args, threads=1, doubts=True), Corpus(args.inputs)
    backend, read_with_model = llm_flags.chosen_model(args), None
    if backend:
        from .llm_batch import model_part

        read_with_model = model_part(backend, settings, args)
    _check(args, corpus)
    format, reader = args.format or _USUAL_FORMAT, backend.reader if backend else None
    with open_run(args.out, writing=True) as store:
        # First, so that no refusal can keep a participant's chats in the run.
        if args.prune and (count := prune(store, corpus)):
            say(
                tn("Erased the results of {count} file.", "Erased the results of {count} files.", count=count)
            )
        try:
            _hold_to_readers(store, reader)
            new, complete = _read(store, corpus, settings, read_with_model, args)
        except InputError as error:
            if error.id != "other-settings":
                raise
            store.db.rollback()
            if not _wants_only_tables(store, corpus, reader, args):
                if store.fact("finished") and not existing_tables(args.out):
                    export(store, format)
                raise
            _keep_findings(store, corpus)
            new, complete = 0, True
        _report(store, format, new)
    return 0 if complete else 1


def _hold_to_readers(store: Store, reader: str | None) -> None:
    if is_of_first_release(store):
        raise InputError(
            t(
                "{folder} was begun by an earlier Second Look, which marks other passages. Go on with that "
                "version, or use another --out. If the run was finished, its tables can still be written: "
                "name only files that it has read, without --claude or --llm.",
                folder=store.folder,
            ),
            "other-settings",
        )
    if (held := store.language_model()) and held != reader:
        raise InputError(
            t(
                "{folder} holds a language model's findings. Add {flag}, or use another --out.",
                folder=store.folder,
                flag=f"--{held}",
            ),
            "other-settings",
        )


def _read(
    store: Store,
    corpus: Corpus,
    settings: Settings,
    read_with_model: Callable[[Store], bool] | None,
    args: Namespace,
) -> tuple[int, bool]:
    """How many conversations were new, and whether the language model got everything done."""
    with _workers(args) as workers, progress_in_a_job(t("Reading")) as show:
        begin(store, corpus, settings)
        remove_tables(args.out)
        reading = Reading(store, corpus, args.password)
        reading.run(workers, settings, show)
    return reading.new_conversations, not read_with_model or read_with_model(store)


def _wants_only_tables(store: Store, corpus: Corpus, reader: str | None, args: Namespace) -> bool:
    """--format and --prune need no reader, as long as nothing is left to read."""
    if not (args.prune or args.format or is_of_first_release(store)):
        return False
    if reader and (reader != store.language_model() or store.unanswered() or any(store.without_requests())):
        return False
    return has_read_all(store, corpus)


def _keep_findings(store: Store, corpus: Corpus) -> None:
    hold_to_files(store, corpus)
    store.db.commit()
    remove_tables(store.folder)
    if is_of_first_release(store):
        say(t("These findings are an earlier Second Look's, made with the settings that it was given."))
    else:
        say(
            t(
                "This run was begun with other settings, and its findings are unchanged. To read with the "
                "present ones, use another --out."
            )
        )


def _check(args: Namespace, corpus: Corpus) -> None:
    check_format(args.format)
    if args.jobs is not None and args.jobs < 1:
        raise InputError(t("--jobs must be 1 or more."))
    if args.out.is_dir() and not (args.out / STORE).exists():
        if foreign := existing_tables(args.out):
            raise InputError(
                t(
                    "{file} is not from a run and would be overwritten. Use another --out.",
                    file=foreign[0],
                )
            )
        # A run's folder is never read as input, so these exports would drop out of the corpus.
        inside = any(args.out.resolve().is_relative_to(root.resolve()) for root in corpus.roots)
        if inside and any(args.out.iterdir()):
            raise InputError(t("--out must not be a folder of exports. Name a new folder."))
    if next(iter(corpus), None) is None:
        raise InputError(
            t("Found no exports in {inputs}.", inputs=", ".join(map(str, args.inputs))), "no-chat"
        )


def _workers(args: Namespace) -> AbstractContextManager[Workers]:
    if not args.scheduler:
        return closing(LocalWorkers(args.jobs))
    require_extra("distributed", "dask", "--scheduler")
    from ..research.corpus.cluster import connected

    return connected(args.scheduler)


def _report(store: Store, format: str, new: int) -> None:
    written = export(store, format)
    failures = store.db.execute("SELECT file, message FROM notices WHERE failed ORDER BY file")
    for file, message in failures.fetchmany(_FAILURES_NAMED):
        say(t("Not read: {file}: {message}", file=file, message=message))
    if not written["conversations"]:
        raise InputError(t("None of the files holds a chat that could be read."), "no-chat")
    print(
        tn(
            "{count} conversation ({new} read now), {messages}, {findings}.",
            "{count} conversations ({new} read now), {messages}, {findings}.",
            count=written["conversations"],
            new=new,
            messages=tn("{count} message", "{count} messages", count=written["messages"]),
            findings=tn("{count} finding", "{count} findings", count=written["findings"]),
        ),
        t("The tables are in {folder}.", folder=store.folder),
    )
    if written["crisis"]:
        print(t("Signs of distress or risk are listed in crisis.{format}.", format=format))
    if written["notices"]:
        failed = store.one("SELECT count(DISTINCT file) FROM notices WHERE failed")
        lead = tn("{count} file failed.", "{count} files failed.", count=failed) if failed else ""
        print(joined([lead, t("What was not read is listed in notices.{format}.", format=format)]))
