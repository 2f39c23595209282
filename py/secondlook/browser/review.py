"""Handlers for the review page. The page holds no labels and makes no decisions."""

from collections.abc import Generator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from ..codebook import built_in_codebooks, load_codebook, load_codes
from ..intake import Source
from ..models import Conversation, InputError, Report
from ..models.research import LoggedCode, LoggedCodebook
from ..pipeline import Progress, Settings, analyze_conversation, swap_speakers
from ..research.review.coding_session import CodingSession
from ..research.review.log import HEAD_BYTES, Log, is_log, logged
from ..research.review.message_view import View, message_view
from ..wording import retold, t, translated
from . import reading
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
) -> Generator[Progress, None, View]:
    """Open exports, a paste and saved logs together. `codebook` holds a codebook's files by name."""
    coder = " ".join(coder.split())
    if not coder:
        raise InputError(t("Give a coder name or initials. It is written on each action."), "no-coder")
    books = [*map(logged, built_in_codebooks()), *([_own_codebook(codebook)] if codebook else [])]
    log = Log()
    exports = [file for file in files if not _load_if_log(log, file)]
    if exports or text.strip() or not log.conversations:
        yield from reading.read(session, exports, text, password)
    else:
        session.begin(Report(), Settings(zone=session.zone))
    reports = session.report.conversations
    if swap:
        reports[:] = [analyze_conversation(swap_speakers(report), session.settings) for report in reports]
    read = {log.add_conversation(report.title, report.turns) for report in reports}
    saved = [conversation for id, conversation in log.conversations.items() if id not in read]
    for done, one in enumerate(saved, 1):
        reports.append(analyze_conversation(Conversation(title=one.title, turns=one.turns), session.settings))
        yield Progress(done, 0, done / len(saved))
    coding = session.state(_Review).coding = CodingSession(log, reports, books, coder, blind)
    return {
        "coder": coder,
        "mode": coding.mode,
        "codes": [_as_shown(code) for code in coding.codes.values()],
        "conversations": [{"id": id, "title": report.title} for id, report in coding.reports.items()],
        "messages": len(coding.places),
        "notices": list(
            dict.fromkeys(retold(notice.message, notice.wording) for notice in session.report.notices)
        ),
        "message": message_view(coding),
    }


def _as_shown(code: LoggedCode) -> LoggedCode:
    """The log keeps a code as it was written."""
    fields = ("name", "definition", "exclusions")
    return code.model_copy(update={field: translated(getattr(code, field)) for field in fields})


def _load_if_log(log: Log, file: Source) -> bool:
    head = file.stream.read(HEAD_BYTES)
    file.stream.seek(0)
    if not is_log(head):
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
def refresh(session: Session) -> View:
    """After the encoder has added to the reports."""
    coding = _coding(session)
    coding.gather_findings()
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
