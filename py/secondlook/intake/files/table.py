"""CSV with a row per message: Copilot's activity history, Replika backups, and tables made by hand."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from sys import intern
from unicodedata import normalize

from ...models import Conversation
from ...wording import english, t
from .. import our_own
from ..build import RawTurn, build
from ..decoding import decode_head
from ..file import File
from ..pastes import first_label
from ..roles import HIDDEN, find_sides
from ..times import parse_time, parse_times
from . import plain
from .row_groups import Key, regrouped
from .row_numbers import Column, by_number, is_order_odd
from .row_order import COPILOT, REPLIKA, RowOrder
from .row_starts import RowStarts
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
_MOST_OTHERS = 40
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

    @property
    def paired(self) -> bool:
        """Whether each row holds a prompt and its reply."""
        return not {"speaker", "text"} <= self.columns.keys()

    @property
    def grouping(self) -> list[int]:
        return [place for place, name in enumerate(self.names) if re.fullmatch(_GROUPING, name)]

    @property
    def others(self) -> list[int]:
        """The columns that may yet number the rows, or tell conversations apart."""
        read = ("title", "prompt", "reply") if self.paired else ("title", "speaker", "text")
        used = {*self.grouping, *map(self.columns.get, read)}
        return [place for place in range(len(self.names)) if place not in used][:_MOST_OTHERS]


@dataclass(frozen=True, slots=True)
class _Row:
    # Its title, and then its other cells that tell conversations apart.
    chat: Key
    speaker: str
    text: str
    time: str
    others: tuple[str, ...]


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
    width, speaker = len(header.names), header.columns.get("speaker")
    if speaker is not None and speaker > header.columns.get("text", 0):
        speaker -= width
    return iter(Rows(lines, RowStarts(header.delimiter, spaced, width, speaker), file))


def _rows(file: File, header: _Header) -> Iterator[_Row]:
    width = len(header.names)
    paired, unused = header.paired, header.others
    ids = dict.fromkeys(header.grouping, "")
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
        others = tuple(intern(cells[at].strip()[:80]) if at < len(cells) else "" for at in unused)
        if paired:
            yield _Row(chat, "user", row.get("prompt", ""), time, others)
            yield _Row(chat, "assistant", row.get("reply", ""), time, others)
        elif "text" not in row or not (speaker := row.get("speaker", "").strip()):
            file.note("skipped-message")
        elif speaker.lower() not in (*HIDDEN, header.names[header.columns["speaker"]]):
            yield _Row(chat, normalize("NFC", speaker), row["text"], time, others)


def _conversations(rows: list[_Row], header: _Header, file: File) -> Iterator[Conversation]:
    names = set(header.names)
    source = next((source for columns, source in _SOURCES if names >= columns), english("Table"))
    # That layout's dates are American wherever the account is.
    hints = ["1/31/2000"] * (names >= _COPILOT_MONTH_FIRST)
    times, ambiguous = parse_times([row.time for row in rows], hints)
    file.note("dates-ambiguous", ambiguous)
    chats: dict[Key, list[tuple[_Row, RawTurn]]] = {}
    for chat, row, time in zip(_chats(rows, header, file), rows, times, strict=True):
        text = row.text.replace("\\n", "\n") if source == REPLIKA else row.text
        # Either reading of an ambiguous date shows which way the rows run.
        message = RawTurn("user", text, parse_time(row.time, False) if ambiguous else time)
        chats.setdefault(chat, []).append((row, message))
    # With many people in one table, each conversation has its own two.
    shared = find_sides([(row.speaker, row.text) for row in rows])
    read = []
    for chat, said in chats.items():
        sides = find_sides([(row.speaker, m.text) for row, m in said]) if shared.has_third else shared
        file.note("third-speaker", sides.has_third)
        read.append((chat, sides.speakers, [m._replace(role=sides.roles[row.speaker]) for row, m in said]))
    order = RowOrder([messages for *_, messages in read], source)
    file.note(
        "replies-cut", _cut_replies([m.text for *_, each in read for m in each if m.role == "assistant"])
    )
    other_names = [header.names[place] for place in header.others]
    for chat, speakers, messages in read:
        columns = _columns(other_names, [row for row, _ in chats[chat]])
        ordered = by_number(messages, columns) or order.oldest_first(messages)
        file.note("order-unsure", is_order_odd(messages, ordered, columns))
        turns = (RawTurn(*m[:2]) if ambiguous else m for m in ordered)
        yield from build(source, turns, chat[0] or " ".join(chat), speakers, from_text=True)


def _columns(names: list[str], rows: list[_Row]) -> list[Column]:
    return [(name, [row.others[at] for row in rows]) for at, name in enumerate(names)]


def _chats(rows: list[_Row], header: _Header, file: File) -> list[Key]:
    """The conversation of each row."""
    columns = _columns([header.names[place] for place in header.others], rows)
    speakers = [row.speaker for row in rows]
    chats, doubted = regrouped([row.chat for row in rows], speakers, columns, header.paired)
    if doubted is not None:
        file.note_place("grouping-unsure", header.others[doubted] + 1)
    return chats


def _cut_replies(replies: list[str]) -> int:
    """How many end in dots at one same length, which no reply passes."""
    longest = max(map(len, replies), default=0)
    cut = sum(len(reply) > longest - 3 and reply.endswith(("...", "…")) for reply in replies)
    return cut if longest >= 50 and (cut > 1 or 100 <= longest <= 103) else 0
