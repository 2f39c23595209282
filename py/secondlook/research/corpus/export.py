"""A run's tables. They are written afresh from the run each time, so they hold nothing twice."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from typing import cast

from ...wording import t
from ..identity import is_synthetic
from ..tables.chatbots import chatbot_of
from ..tables.summary import PAGE, SUMMARIES
from .store import Entry, Store
from .writers import FORMATS, Columns, Row, table_writer

_WHERE = {"conversation": str, "file": str, "participant": str}
_TURN = {"turn": int, "role": str, "time": str}
TABLES: dict[str, Columns] = {
    "findings": {
        **_WHERE, **_TURN, "code": str, "start": int, "end": int, "quote": str, "confidence": str,
        "readers": str, "corroborated": bool, "reasoning": str,
    },
    "conversations": {
        **_WHERE, "fingerprint": str, "title": str, "source": str, "synthetic": bool, "messages": int,
        "user_messages": int, "first_time": str, "last_time": str, "active_hours": float, "sittings": int,
        "findings": int, "signals": str, "cautions": str, "read_by_claude": bool, "read_by_llm": str,
        "chatbot": str, "models": str,
    },
    "crisis": {**_WHERE, **_TURN, "level": str, "kind": str},
    "notices": {"file": str, "id": str, "message": str, "failed": bool},
}  # fmt: skip
# What `share` leaves in the run, since it must not leave the machine.
PSEUDONYMS, QUOTES_TO_REVIEW = "share-pseudonyms", "share-review"


def existing_tables(folder: Path) -> list[Path]:
    names = (*TABLES, *SUMMARIES, PSEUDONYMS, QUOTES_TO_REVIEW)
    paths = (folder / f"{name}.{format}" for name in names for format in FORMATS)
    return [path for path in (*paths, folder / PAGE) if path.exists()]


def remove_tables(folder: Path) -> None:
    """Tables of an earlier state, in any format, must not pass for this one's."""
    for table in existing_tables(folder):
        table.unlink()


def with_codes(columns: Columns, codes: Iterable[str]) -> Columns:
    return {**columns, **{code: int for code in codes if code not in TABLES["conversations"]}}


def export(store: Store, format: str) -> Counter[str]:
    """Write every table, and return how many rows each has, and how many "messages" they cover."""
    codes = store.fact("codes")
    tables = TABLES | {"conversations": with_codes(TABLES["conversations"], codes)}
    written: Counter[str] = Counter()
    with ExitStack() as stack:
        writers = {
            name: stack.enter_context(table_writer(store.folder, name, format, columns))
            for name, columns in tables.items()
        }
        for name, row in _rows(store, list(codes)):
            writers[name](row)
            written[name] += 1
            if name == "conversations":
                written["messages"] += cast(int, row["messages"])
    return written


def _rows(store: Store, codes: list[str]) -> Iterator[tuple[str, Row]]:
    repeats: Counter[str] = Counter()
    for entry in store.entries():
        if entry.repeat:
            repeats[entry.file] += 1
        else:
            yield from entry_rows(store, entry, codes)
    for file, id, message, failed in store.db.execute("SELECT * FROM notices ORDER BY file, id, message"):
        yield "notices", {"file": file, "id": id, "message": message, "failed": bool(failed)}
    for file, count in repeats.items():
        message = t(
            "Conversations that this participant gave in another file too ({number}) are listed once.",
            number=count,
        )
        yield "notices", {"file": file, "id": "duplicate", "message": message, "failed": False}


def entry_rows(store: Store, entry: Entry, codes: list[str]) -> Iterator[tuple[str, Row]]:
    report = entry.report
    where = {
        "conversation": f"{entry.file}#{entry.position}",
        "file": entry.file,
        "participant": entry.participant,
    }
    for finding in report.findings:
        readers = " ".join(finding.readers)
        yield "findings", {**where, **_turn(entry, finding.turn), **finding.model_dump(), "readers": readers}
    for sign in report.crisis:
        yield "crisis", {**where, **_turn(entry, sign.turn), **sign.model_dump()}
    marked = Counter(code for code, _ in {(finding.code, finding.turn) for finding in report.findings})
    read = store.one("SELECT min(state = 'done') FROM requests WHERE conversation = ?", entry.id)
    counts = {code: marked[code] for code in codes}
    server = read and store.fact("llm")
    read_by = {
        "read_by_claude": bool(read and not server),
        "read_by_llm": server["--llm-model"] if server else None,
    }
    yield "conversations", {**counts, **where, **_facts(entry), **read_by}


def iso_time(moment: datetime | None) -> str | None:
    return moment.isoformat().replace("+00:00", "Z") if moment else None


def _turn(entry: Entry, number: int) -> Row:
    turn = entry.report.turns[number]
    return {"role": turn.role, "time": iso_time(turn.time)}


def _facts(entry: Entry) -> Row:
    report = entry.report
    times = [turn.time for turn in report.turns if turn.time]
    density = next((signal.model_dump() for signal in report.signals if signal.id == "time-density"), {})
    return {
        "fingerprint": entry.fingerprint,
        "title": report.title,
        "source": report.source,
        "synthetic": is_synthetic(report.title),
        "messages": len(report.turns),
        "user_messages": sum(turn.role == "user" for turn in report.turns),
        "first_time": iso_time(min(times, default=None)),
        "last_time": iso_time(max(times, default=None)),
        "active_hours": density.get("active_hours"),
        "sittings": density.get("sittings"),
        "findings": len(report.findings),
        "signals": " ".join(signal.id for signal in report.signals),
        "cautions": entry.cautions,
        "chatbot": chatbot_of(report),
        "models": ", ".join(dict.fromkeys(turn.model for turn in report.turns if turn.model)),
    }
