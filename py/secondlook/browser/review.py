"""Handlers for the review page. The page holds no labels and makes no decisions."""

from collections.abc import Generator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from ..codebook import built_in_codebooks, load_codebook, load_codes
from ..intake import Source
from ..models import Conversation, ConversationReport, InputError, Report
from ..models.research import LoggedCode, LoggedCodebook, LoggedConversation
from ..pipeline import Progress, Settings, analyze_conversation, swap_speakers
from ..research.corpus.store import STORE
from ..research.review.coding_session import CodingSession, blindness
from ..research.review.log import Log, coder_key, is_log, logged
from ..research.review.message_view import View, message_view
from ..research.review.own_files import head_of, without_own_files
from ..research.review.runs import Run, is_run, join_run, read_run
from ..wording import listed, retold, t, tn, translated
from . import encoder, reading
from .dispatch import handler
from .session import Session


@dataclass
class _Review:
    coding: CodingSession | None = None


def _coding(session: Session) -> CodingSession:
    coding = session.state(_Review).coding
    if coding is None:
        raise InputError(t("No review is open."), "nothing-read")
    return coding


@handler
def start(
    session: Session,
    files: list[Source],
    coder: str,
    blind: bool = False,
    text: str = "",
    password: str | None = None,
    swap: bool = False,
    codebook: dict[str, str] | None = None,
    show_findings: bool = False,
) -> Generator[Progress, None, View]:
    """Open runs, exports, a paste and saved logs together. `codebook` holds a codebook's files by name."""
    coder = " ".join(coder.split())
    if not coder:
        raise InputError(t("Give a coder name or initials. It is written on each action."), "no-coder")
    books = [*map(logged, built_in_codebooks()), *([_own_codebook(codebook)] if codebook else [])]
    log, run = Log(), Run()
    runs = [file for file in files if is_run(file)]
    exports = [file for file in files if file not in runs and not _load_if_log(log, file)]
    exports = without_own_files(exports, beside_a_run=bool(runs))
    if len(runs) > 1:
        raise InputError(t("Open one run at a time."), "bad-run")
    if runs:
        run = yield from read_run(runs[0])
    in_run, differing = join_run(log, run)
    worked = blindness(log, coder)
    may_see = False in worked
    kept_blind = not (blind or log.disputes) and True in worked and not (may_see and show_findings)
    warning = None
    if differing and not (blind or kept_blind or log.disputes):
        # A coder who asks for the findings is past the form, and cannot add a file.
        warning = _other_findings(differing, refuse=not (runs or show_findings))

    if exports or text.strip() or not log.conversations:
        yield from reading.read(session, exports, text, password)
    else:
        session.begin(Report(), Settings(zone=session.zone))
    reports = yield from _read_here(session, log, in_run, swap=swap)
    reads_here = bool(reports)
    # The encoder's work is settled first, so that it adds nothing to what the run found.
    session.state(encoder.EncoderState).doubts = True
    encoder.begin(session)
    reports[:0] = (report for report, _ in run.conversations)

    known = {code.id for book in books for code in book.codes}
    books += [book for book in run.books if any(code.id not in known for code in book.codes)]
    coding = session.state(_Review).coding = CodingSession(
        log, reports, books, coder, blind or kept_blind, hidden=run.hidden, doubts_first=True
    )
    notices = (retold(notice.message, notice.wording) for notice in session.report.notices)
    return {
        "coder": coding.coder,
        "mode": coding.mode,
        "kept_blind": kept_blind,
        "may_see": may_see,
        "run": files.index(runs[0]) if runs else None,
        "reads_here": reads_here,
        "codes": [_as_shown(code) for code in coding.codes.values()],
        "conversations": [_listed(log.conversations[id], each) for id, each in coding.reports.items()],
        "messages": len(coding.places),
        "warning": warning,
        "notices": list(dict.fromkeys([*_about_the_name(log, coder), *run.notices, *notices])),
        "message": message_view(coding),
    }


def _other_findings(count: int, *, refuse: bool) -> str:
    """Finishing a message rejects what it does not show, so other findings must not pass for the run's."""
    if refuse:
        raise InputError(
            t(
                "This log was made from a run, and does not hold its findings. Choose that run's {store} "
                "together with the log, or code blind.",
                store=STORE,
            ),
            "no-run",
        )
    return tn(
        "In {count} conversation, the findings shown are not those of the run that this log was made from.",
        "In {count} conversations, the findings shown are not those of the run that this log was made from.",
        count=count,
    )


def _read_here(
    session: Session, log: Log, in_run: set[str], *, swap: bool
) -> Generator[Progress, None, list[ConversationReport]]:
    """The session's conversations: those of the exports and the logs, less any that the run holds."""
    reports = session.report.conversations
    if swap:
        reports[:] = [analyze_conversation(swap_speakers(report), session.settings) for report in reports]
    ids = [log.add_conversation(report.title, report.turns) for report in reports]
    reports[:] = [report for id, report in zip(ids, reports, strict=True) if id not in in_run]
    read = {*ids, *in_run}
    saved = [conversation for id, conversation in log.conversations.items() if id not in read]
    for done, one in enumerate(saved, 1):
        reports.append(analyze_conversation(Conversation(title=one.title, turns=one.turns), session.settings))
        yield Progress(done, 0, done / len(saved))
    return reports


def _listed(logged: LoggedConversation, report: ConversationReport) -> View:
    return {"id": logged.id, "title": report.title, "group": logged.group}


def _about_the_name(log: Log, coder: str) -> list[str]:
    coders = log.coders()
    if not coders or coder_key(coder) in coders:
        return []
    others = listed([names[0] for names in coders.values()])
    return [t("This log holds work by {others}. You start afresh, as {coder}.", others=others, coder=coder)]


def _as_shown(code: LoggedCode) -> LoggedCode:
    """The log keeps a code as it was written."""
    fields = ("name", "definition", "exclusions")
    return code.model_copy(update={field: translated(getattr(code, field)) for field in fields})


def _load_if_log(log: Log, file: Source) -> bool:
    if not is_log(head_of(file)):
        return False
    log.load(file.stream.read(), file.name)
    return True


def _own_codebook(files: dict[str, str]) -> LoggedCodebook:
    """Its codes can be given by hand. Its rules never run here, where a regex cannot be timed out."""
    with TemporaryDirectory() as folder:
        for name, content in files.items():
            (Path(folder) / Path(name).name).write_text(content, encoding="utf-8")
        try:
            load_codes(Path(folder))
            return logged(load_codebook(Path(folder)))
        except InputError as error:
            message = str(error).replace(f"{folder}/", "").replace(folder, t("What you chose"))
            raise InputError(message, error.id) from None


@handler
def refresh(session: Session, from_start: bool = False) -> View:
    """After the encoder has added to the reports."""
    coding = _coding(session)
    coding.gather_findings()
    if from_start:
        coding.go_to_start()
    return message_view(coding)


@handler
def step(session: Session, by: int) -> View:
    coding = _coding(session)
    return {"moved": coding.step(by), "message": message_view(coding)}


@handler
def step_to_open(session: Session) -> View:
    coding = _coding(session)
    return {"moved": coding.step_to_open(), "message": message_view(coding)}


@handler
def set_order(session: Session, doubts_first: bool) -> View:
    coding = _coding(session)
    coding.set_order(doubts_first)
    return {"moved": True, "message": message_view(coding)}


@handler
def go(session: Session, conversation: str, turn: int = 0) -> View:
    coding = _coding(session)
    coding.log.turn((conversation, turn))
    return {
        "moved": coding.step(coding.places.index((conversation, max(0, turn))) - coding.at),
        "message": message_view(coding),
    }


@handler
def act(session: Session, action: str, details: dict[str, object]) -> View:
    coding = _coding(session)
    coding.act(action, details, datetime.now(UTC))
    return message_view(coding)


@handler
def save(session: Session, whole: bool = False) -> str:
    return _coding(session).log.dump(whole=whole)
