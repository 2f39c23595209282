"""Handlers for the review page. The page holds no labels and makes no decisions."""

from collections.abc import Generator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from ..codebook import built_in_codebooks, load_codebook, load_codes
from ..intake import Source
from ..models import Conversation, InputError, Report
from ..models.research import LoggedCodebook
from ..pipeline import Progress, Settings, analyze_conversation, swap_speakers
from ..research.review.desk import Desk
from ..research.review.log import HEAD_BYTES, Log, is_log, logged
from ..research.review.sheet import View, sheet
from . import reading
from .dispatch import handler
from .session import Session


@dataclass
class _Review:
    desk: Desk | None = None


def _desk(session: Session) -> Desk:
    desk = session.state(_Review).desk
    if desk is None:
        raise InputError("No review is open.", "nothing-read")
    return desk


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
        raise InputError("Give a coder name or initials. It is written on each action.", "no-coder")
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
    desk = session.state(_Review).desk = Desk(log, reports, books, coder, blind)
    return {
        "coder": coder,
        "mode": desk.mode,
        "codes": list(desk.codes.values()),
        "conversations": [{"id": id, "title": report.title} for id, report in desk.reports.items()],
        "messages": len(desk.places),
        "notices": list(dict.fromkeys(notice.message for notice in session.report.notices)),
        "sheet": sheet(desk),
    }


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
            message = str(error).replace(f"{folder}/", "").replace(folder, "What you chose")
            raise InputError(message, error.id) from None


@handler
def step(session: Session, by: int) -> View:
    desk = _desk(session)
    return {"moved": desk.step(by), "sheet": sheet(desk)}


@handler
def step_to_open(session: Session) -> View:
    desk = _desk(session)
    return {"moved": desk.step_to_open(), "sheet": sheet(desk)}


@handler
def go(session: Session, conversation: str, turn: int = 0) -> View:
    desk = _desk(session)
    desk.log.turn((conversation, turn))
    return {
        "moved": desk.step(desk.places.index((conversation, max(0, turn))) - desk.at),
        "sheet": sheet(desk),
    }


@handler
def act(session: Session, action: str, details: dict[str, object]) -> View:
    desk = _desk(session)
    desk.act(action, details, datetime.now(UTC))
    return sheet(desk)


@handler
def save(session: Session, whole: bool = False) -> str:
    return _desk(session).log.dump(whole=whole)
