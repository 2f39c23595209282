"""CSV with a row per message: Copilot's activity history, Replika backups, and tables made by hand."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from unicodedata import normalize

from ...models import Conversation
from ...wording import english, t
from .. import our_own
from ..build import RawTurn, build
from ..decoding import decode_head
from ..file import File
from ..pastes import first_label
from ..roles import HIDDEN, find_sides, role_of
from ..times import parse_time, parse_times
from . import plain
from .row_order import COPILOT, REPLIKA, RowOrder
from .rows import Rows, lines_of

_DELIMITERS = ",;\t"
_COLUMNS = {
    "speaker": ("author", "from", "role", "speaker", "sender", "who", "authorname", "sendername"),
    "text": ("message", "text", "content", "body", "messagecontent", "messagetext", "utterance"),
    "time": ("time", "timestamp", "createdat", "createtime", "datetime", "date", "sentat"),
    "title": ("conversation", "chatname", "conversationname", "conversationtitle", "chat", "title"),
    "prompt": ("prompt", "user", "question"),
    "reply": ("response", "assistant", "reply", "answer"),
}
# Rows that differ in any of these are of different conversations.
_GROUPING = (
    r"(?:conversation|conv|chat|session|thread|dialog(?:ue)?|transcript|participant|subject|respondent)"
    r"(?:u?u?id|name|title|number|no)?|pid"
)
_COPILOT_MONTH_FIRST = {"createdat", "messagecontent", "author", "chatname"}
_SOURCES = (
    ({"conversation", "time", "author", "message"}, COPILOT),
    (_COPILOT_MONTH_FIRST, COPILOT),
    ({"timestamp", "from", "text"}, REPLIKA),
)


@dataclass(frozen=True)
class _Header:
    line: int
    delimiter: str
    names: list[str]
    columns: dict[str, int]


@dataclass(frozen=True, slots=True)
class _Row:
    # Its title, and then its other cells that tell conversations apart.
    chat: tuple[str, ...]
    speaker: str
    text: str
    time: str


def read(file: File) -> Iterator[Conversation]:
    lines = (decode_head(file.head()) or "")[:20_000].split("\n")
    if ours := our_own.in_columns(set(re.findall(r"\w+", lines[0][:2000]))):
        raise file.no_chat(ours)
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
    start = first_label("\n".join(lines))
    return start is not None and start < len("\n".join(lines[:before]))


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


def _cells(file: File, header: _Header) -> Iterator[list[str]]:
    lines = islice(lines_of(file), header.line, None)
    spaced = f"{header.delimiter} " in next(lines)
    return iter(Rows(lines, header.delimiter, spaced, partial(_opens_row, header), file))


def _opens_row(header: _Header, line: str) -> bool:
    """Whether it has enough cells, and a speaker's name where that belongs."""
    cells = line[:2000].split(header.delimiter)
    if len(cells) < len(header.names) or "speaker" not in header.columns:
        return len(cells) >= len(header.names) and not cells[1].startswith(" ")
    place = header.columns["speaker"]
    name = cells[place if place < header.columns.get("text", 0) else place - len(header.names)].strip('" \n')
    return bool(role_of(name)) or (name.istitle() and name.count(" ") < 2 and not cells[1].startswith(" "))


def _rows(file: File, header: _Header) -> Iterator[_Row]:
    width = len(header.names)
    paired = not {"speaker", "text"} <= header.columns.keys()
    grouping = [place for place, name in enumerate(header.names) if re.fullmatch(_GROUPING, name)]
    ids = dict.fromkeys(grouping, "")
    for count, cells in enumerate(_cells(file, header)):
        file.check_messages(count)
        if not "".join(cells).strip("` \t"):
            continue
        if any(cells[width:]) and header.columns.get("text") == width - 1:
            # Commas in a last column that was typed without quotes.
            cells[width - 1 :] = [header.delimiter.join(cells[width - 1 :])]
        row = {column: cells[place] for column, place in header.columns.items() if place < len(cells)}
        for place, cell in enumerate(cells):
            # A spreadsheet's merged cell holds its value in the first row only. A title may really be empty.
            if place in ids and (cell.strip() or place == header.columns.get("title")):
                ids[place] = cell.strip()
        chat = tuple(normalize("NFKC", cell) for cell in (row.get("title", "").strip(), *ids.values()))
        time = row.get("time", "").strip()
        if paired:
            yield _Row(chat, "user", row.get("prompt", ""), time)
            yield _Row(chat, "assistant", row.get("reply", ""), time)
        elif "text" not in row or not (speaker := row.get("speaker", "").strip()):
            file.note("skipped-message")
        elif speaker.lower() not in (*HIDDEN, header.names[header.columns["speaker"]]):
            yield _Row(chat, speaker, row["text"], time)


def _conversations(rows: list[_Row], header: _Header, file: File) -> Iterator[Conversation]:
    names = set(header.names)
    source = next((source for columns, source in _SOURCES if names >= columns), english("Table"))
    # That layout's dates are American wherever the account is.
    hints = ["1/31/2000"] * (names >= _COPILOT_MONTH_FIRST)
    times, ambiguous = parse_times([row.time for row in rows], hints)
    file.note("dates-ambiguous", ambiguous)
    chats: dict[tuple[str, ...], list[tuple[str, RawTurn]]] = {}
    for row, time in zip(rows, times, strict=True):
        text = row.text.replace("\\n", "\n") if source == REPLIKA else row.text
        # Either reading of an ambiguous date shows which way the rows run.
        message = RawTurn("user", text, parse_time(row.time, False) if ambiguous else time)
        chats.setdefault(row.chat, []).append((row.speaker, message))
    # With many people in one table, each conversation has its own two.
    shared = find_sides([(row.speaker, row.text) for row in rows])
    read = []
    for chat, said in chats.items():
        sides = find_sides([(name, message.text) for name, message in said]) if shared.has_third else shared
        file.note("third-speaker", sides.has_third)
        read.append(
            (chat, sides.speakers, [message._replace(role=sides.roles[name]) for name, message in said])
        )
    order = RowOrder([messages for *_, messages in read], source)
    file.note(
        "replies-cut", _cut_replies([m.text for *_, each in read for m in each if m.role == "assistant"])
    )
    for chat, speakers, messages in read:
        ordered = (RawTurn(*m[:2]) if ambiguous else m for m in order.oldest_first(messages))
        yield from build(source, ordered, chat[0] or " ".join(chat), speakers, from_text=True)


def _cut_replies(replies: list[str]) -> int:
    """How many end in dots at one same length, which no reply passes."""
    longest = max(map(len, replies), default=0)
    cut = sum(len(reply) > longest - 3 and reply.endswith(("...", "…")) for reply in replies)
    return cut if longest >= 50 and (cut > 1 or 100 <= longest <= 103) else 0
