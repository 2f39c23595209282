"""`secondlook share`."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from textwrap import fill

from ..models import InputError
from ..readers.llm.masking import Masker
from ..research.corpus.export import PSEUDONYMS, QUOTES_TO_REVIEW
from ..research.corpus.store import Store, open_run
from ..research.corpus.writers import FORMATS, check_format, table_writer
from ..research.files import opened, require_extra, write_text
from ..research.printing import say, show
from ..research.scoring import Figures
from ..research.share_layout import LOOK_UP, MARK, REVIEW, SHARED, SUMMARIES
from ..research.sharing.key import Key
from ..research.sharing.names import participants_listed
from ..research.sharing.redaction import redact
from ..research.sharing.rows import Redact, Sharing
from ..research.tables.showing import PUBLISHED, about_corpus
from ..research.tables.summary import summarise, write_summaries
from ..wording import deferred, t, tn
from .progress import progress_in_a_job

_KEY = "share.key"
_README = "README.txt"
_NOT_ANONYMOUS = deferred(
    "Redaction is not anonymity. Someone who knows a participant, or the chatbot's maker, may still "
    "recognise them by their times, their story or their words. Treat these tables as personal health data."
)
_ONLY_ENGLISH = deferred(
    "Only messages in English are quoted, because names in other languages would be missed."
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="RUN", type=Path, help=t("the --out folder of a batch run"))
    parser.add_argument("--out", metavar="DIR", type=Path, required=True, help=t("a new or empty folder"))
    parser.add_argument("--format", choices=FORMATS, default="csv")
    parser.add_argument(
        "--key", metavar="FILE", type=Path, help=t("the secret key, made if missing (default: RUN/share.key)")
    )
    parser.add_argument(
        "--quotes", action="store_true", help=t("add redacted quotes (needs the redact extra)")
    )
    parser.add_argument(
        "--consented", metavar="FILE", type=Path, help=t("quote only these participants, one name a line")
    )
    parser.add_argument(
        "--mask",
        metavar="NAMES",
        action="append",
        default=[],
        help=t("more words to redact, with commas between"),
    )
    parser.add_argument(
        "--redactor", metavar="DIR", type=Path, help=t("a copy of the model that finds names")
    )
    parser.add_argument(
        "--show-hidden", action="store_true", help=t("also quote replies that may go along with harm")
    )


def run(args: Namespace) -> int:
    key_file = args.key or args.folder / _KEY
    with open_run(args.folder) as store:
        _check(args, key_file)
        consented = _consented(store, args.consented) if args.consented else None
        redactor = _redactor(args) if args.quotes else None
        if (key := Key(key_file)).is_new:
            say(t("Made a new key, {file}. Pseudonyms and dates match no earlier share's.", file=key_file))
        sharing = Sharing(store, key, redactor, consented=consented, show_hidden=args.show_hidden)
        summary = summarise(store)
        # No table of an earlier share may stay, least of all one with quotes.
        for path in _own_files(args.out):
            path.unlink(missing_ok=True)
        write_text(args.out / _README, "\n\n".join(fill(each, 100) for each in _about(summary, args)) + "\n")
        written = _write_rows(sharing, args)
    for row in (row for name in SUMMARIES for row in summary[name] if "model" in row):
        row["model"] = sharing.model(row["model"])
    write_summaries(summary, SUMMARIES, args.out, args.format)
    show(_said(written, key_file, args))
    return 0


def _check(args: Namespace, key_file: Path) -> None:
    check_format(args.format)
    if not args.quotes and (args.consented or args.mask or args.redactor or args.show_hidden):
        raise InputError(t("--consented, --mask, --redactor and --show-hidden need --quotes."))
    for private in (args.folder, key_file):
        if private.resolve().is_relative_to(args.out.resolve()):
            raise InputError(t("{path} is private, so it must be outside --out.", path=private))
    if not args.out.exists():
        return
    readme = args.out / _README
    ours = readme.is_file() and readme.read_bytes().startswith(MARK.encode())
    known = {args.out / ".DS_Store", *(_own_files(args.out) if ours else ())}
    if not args.out.is_dir() or not known.issuperset(args.out.iterdir()):
        raise InputError(
            t("{out} holds other files, which would be shared too. Name a new folder.", out=args.out)
        )


def _own_files(folder: Path) -> list[Path]:
    names = [f"{name}.{format}" for name in (*SHARED, *SUMMARIES) for format in FORMATS]
    return [folder / name for each in (*names, _README) for name in (each, f".{each}.partial")]


def _consented(store: Store, path: Path) -> set[str]:
    with opened(path) as file:
        return participants_listed(store, file.read().decode("utf-8-sig", "replace").splitlines(), str(path))


def _redactor(args: Namespace) -> Redact:
    require_extra("safetensors", "redact", "--quotes")
    from ..backends.tagger import Tagger, download

    masker = Masker(args.mask)
    tagger = Tagger(args.redactor or download())
    return lambda quotes, hints: redact(quotes, tagger, masker, hints)


def _write_rows(sharing: Sharing, args: Namespace) -> Counter[str]:
    participants = sharing.participants()
    written = Counter(participants=len(participants))
    with ExitStack() as stack, progress_in_a_job(t("Writing")) as progress:
        writers = {
            name: stack.enter_context(table_writer(args.out, name, args.format, columns))
            for name, columns in sharing.tables.items()
        }
        if args.quotes:
            writers["review"] = stack.enter_context(
                table_writer(args.folder, QUOTES_TO_REVIEW, "csv", REVIEW)
            )
        look_up = stack.enter_context(table_writer(args.folder, PSEUDONYMS, "csv", LOOK_UP))
        for done, (pseudonym, participant) in enumerate(participants.items(), 1):
            look_up({"pseudonym": pseudonym, "participant": participant})
            quotes_before = written["review"]
            for name, row in sharing.rows(participant):
                writers[name](row)
                written[name] += 1
            written["quoted"] += written["review"] > quotes_before
            progress(done / len(participants))
    return written


def _about(summary: Figures, args: Namespace) -> Iterator[str]:
    yield MARK
    yield from about_corpus(summary)
    yield _NOT_ANONYMOUS()
    yield t(
        "Participants and conversations have pseudonyms. All of a participant's dates are moved back by the "
        "same number of days, up to a year. Times of day are unchanged."
    )
    if args.quotes:
        yield t("Software took names, places, addresses and numbers out of the quotes, and it misses some.")
        yield _ONLY_ENGLISH()
    yield PUBLISHED()


def _said(written: Counter[str], key_file: Path, args: Namespace) -> Iterator[str]:
    yield tn(
        "Wrote the tables of {count} conversation to {folder}.",
        "Wrote the tables of {count} conversations to {folder}.",
        count=written["conversations"],
        folder=args.out,
    )
    names = args.folder / f"{PSEUDONYMS}.csv"
    yield t("Never share {key} or {names}: they undo the pseudonyms.", key=key_file, names=names)
    if args.quotes:
        yield t(
            "Participants quoted: {quoted} of {all}.", quoted=written["quoted"], all=written["participants"]
        )
        if not args.consented:
            yield t(
                "If not everyone agreed to be quoted, list those who did in --consented FILE, and repeat."
            )
        yield t(
            "Before you share, read every quote in {file}. Add what was missed to --mask, and repeat.",
            file=args.folder / f"{QUOTES_TO_REVIEW}.csv",
        )
        yield _ONLY_ENGLISH()
    yield _NOT_ANONYMOUS()
