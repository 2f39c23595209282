"""CSV with a row per message: Copilot's activity history, Replika backups, and tables made by hand."""

import csv
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby, islice

from ...models import Conversation, Role, Speakers
from ...wording import english, t
from .. import limits
from ..build import RawTurn, build, short_name, time_direction
from ..decoding import decode_head, text_chunks
from ..file import File
from ..pastes import find_labelled
from ..roles import HIDDEN, find_person, role_of
from ..times import parse_time, parse_times
from . import plain

_DELIMITERS = ",;\t"
_COLUMNS = {
    "speaker": ("author", "from", "role", "speaker", "sender", "who"),
    "text": ("message", "text", "content", "body"),
    "time": ("time", "timestamp", "createdat", "createtime", "datetime", "date"),
    "chat": ("conversation", "conversationid", "chat", "chatid", "title"),
    "prompt": ("prompt", "user", "question"),
    "reply": ("response", "assistant", "reply", "answer"),
}
_COPILOT = {"conversation", "time", "author", "message"}
_REPLIKA = {"timestamp", "from", "text"}
# Put after the last row. It lands inside a cell if that cell's quotes never closed.
_END = "\uffff"


@dataclass(frozen=True)
class _Header:
    line: int
    delimiter: str
    names: list[str]
    columns: dict[str, int]


@dataclass(frozen=True, slots=True)
class _Row:
    chat: str
    speaker: str
    text: str
    time: str


def read(file: File) -> Iterator[Conversation]:
    lines = (decode_head(file.head()) or "")[:20_000].split("\n")
    header = _find_header(lines[:20])
    if header and not _is_paste(lines, header.line):
        file.count_chat_bytes(file.size)
        return _conversations(list(_rows(file, header)), header, file)
    if not header and _is_table(lines) and not _is_paste(lines, len(lines)):
        raise file.no_chat(
            t("It is a table, but has no columns such as Author and Message. Add those names.")
        )
    return plain.read(file)


def _is_paste(lines: list[str], before: int) -> bool:
    """A message may quote a table, in which case a speaker's label comes first."""
    paste = find_labelled("\n".join(["", *lines, ""]))
    return bool(paste and not paste.speakers.guessed and paste.start < len("\n".join(lines[:before])))


def _find_header(lines: list[str]) -> _Header | None:
    for number, line in enumerate(lines):
        for delimiter in _DELIMITERS:
            names = [re.sub(r"[\W_]", "", cell.lower()) for cell in line[:2000].split(delimiter)]
            columns = {
                column: names.index(name)
                for column, choices in _COLUMNS.items()
                for name in reversed(choices)
                if name in names
            }
            if {"speaker", "text"} <= columns.keys() or {"prompt", "reply"} <= columns.keys():
                return _Header(number, delimiter, names, columns)
    return None


def _is_table(lines: list[str]) -> bool:
    """Rows of equal width. Prose has commas too, but with a space after them."""
    for delimiter in _DELIMITERS:
        rows = [row for row in islice(csv.reader(lines, delimiter=delimiter), 20) if any(row)]
        cells = [cell for row in rows for cell in row[1:]]
        is_even = len(rows) > 1 and len({len(row) for row in rows}) == 1 and len(rows[0]) > 1
        if is_even and all(row[0] for row in rows[1:]) and sum(c[:1] == " " for c in cells) < len(cells) / 2:
            return True
    return False


def _lines(file: File) -> Iterator[str]:
    rest = ""
    for chunk in text_chunks(file):
        *lines, rest = (rest + chunk).split("\n")
        if len(rest) > limits.PIECE_BYTES // 10:
            raise file.damaged(t("One of its rows is far too long for a message."))
        yield from (line + "\n" for line in lines)
    yield rest + "\n"


def _cells(file: File, header: _Header) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.PIECE_BYTES // 10))
    lines = islice(_lines(file), header.line, None)
    spaced = f"{header.delimiter} " in next(lines)
    try:
        for cells in csv.reader(chain(lines, [_END]), delimiter=header.delimiter, skipinitialspace=spaced):
            if cells and cells[-1].endswith(_END):
                file.note("cut-off", cells != [_END])
                cells[-1] = cells[-1].removesuffix(_END)
            yield cells
    except csv.Error:
        file.note("cut-off")


def _rows(file: File, header: _Header) -> Iterator[_Row]:
    width = len(header.names)
    paired = not {"speaker", "text"} <= header.columns.keys()
    for count, cells in enumerate(_cells(file, header)):
        file.check_messages(count)
        if not "".join(cells).strip("` \t"):
            continue
        if any(cells[width:]) and header.columns.get("text") == width - 1:
            # Commas in a last column that was typed without quotes.
            cells[width - 1 :] = [header.delimiter.join(cells[width - 1 :])]
        row = {column: cells[place] for column, place in header.columns.items() if place < len(cells)}
        chat, time = row.get("chat", "").strip(), row.get("time", "").strip()
        if paired:
            yield _Row(chat, "user", row.get("prompt", ""), time)
            yield _Row(chat, "assistant", row.get("reply", ""), time)
        elif "text" not in row or not (speaker := row.get("speaker", "").strip()):
            file.note("skipped-message")
        elif speaker.lower() not in (*HIDDEN, header.names[header.columns["speaker"]]):
            yield _Row(chat, speaker, row["text"], time)


def _conversations(rows: list[_Row], header: _Header, file: File) -> Iterator[Conversation]:
    names = set(header.names)
    source = (
        english("Copilot export")
        if names >= _COPILOT
        else english("Replika backup")
        if names >= _REPLIKA
        else english("Table")
    )
    roles, speakers = _speakers(rows)
    times, ambiguous = parse_times([row.time for row in rows])
    file.note("dates-ambiguous", ambiguous)
    chats: dict[str, list[RawTurn]] = {}
    for row, time in zip(rows, times, strict=True):
        if row.speaker not in roles:
            file.note("skipped-message")
            continue
        text = row.text.replace("\\n", "\n") if source == "Replika backup" else row.text
        # Either reading of an ambiguous date shows which way the rows run.
        message = RawTurn(roles[row.speaker], text, parse_time(row.time, False) if ambiguous else time)
        chats.setdefault(row.chat, []).append(message)
    order = _row_order(list(chats.values()), source)
    for title, messages in chats.items():
        ordered = order(messages)
        yield from build(
            source, (RawTurn(*m[:2]) if ambiguous else m for m in ordered), title, speakers, from_text=True
        )


def _row_order(chats: list[list[RawTurn]], source: str) -> Callable[[list[RawTurn]], list[RawTurn]]:
    """What puts a chat's rows oldest first. Never a sort: a reply often shares its prompt's time."""
    direction = sum(map(time_direction, chats))
    if source == "Copilot export" and sum(chat[0].role == "assistant" for chat in chats) > len(chats) / 2:
        # Replies stand above their prompts, even once a spreadsheet has sorted the rows by time.
        # Local time can also run backwards once, when the clocks change.
        return _reversed_within_ties if direction > 1 else _reversed
    newest_first = direction < 0 if direction else source != "Table"
    return _reversed if newest_first else list


def _reversed(messages: list[RawTurn]) -> list[RawTurn]:
    return messages[::-1]


def _reversed_within_ties(messages: list[RawTurn]) -> list[RawTurn]:
    return [message for _, tied in groupby(messages, lambda m: m.time) for message in _reversed(list(tied))]


def _speakers(rows: list[_Row]) -> tuple[dict[str, Role], Speakers]:
    names = list(dict.fromkeys(row.speaker for row in rows))
    roles = {name: role for name in names if (role := role_of(name))}
    guessed = False
    if len(set(roles.values())) < 2 and len(roles) < len(names):
        said = [(row.speaker, row.text) for row in rows[:400]]
        first = next(iter(roles), names[0])
        second = next((name for name in names if name not in roles and name != first), "")
        person, guessed = find_person(first, second, said)
        roles |= {name: "user" if name == person else "assistant" for name in (first, second)}
    written = {role: short_name(name) for name, role in reversed(roles.items())}
    return roles, Speakers(user=written.get("user"), assistant=written.get("assistant"), guessed=guessed)
