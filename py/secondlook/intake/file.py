"""What every parser is handed: one file, and the state of the read that it is part of."""

from collections import Counter
from dataclasses import dataclass, field
from posixpath import basename
from typing import BinaryIO

from ..models import InputError, Notice
from . import limits
from .build import whole_characters

_HEAD_BYTES = 256 * 1024

# Each is said once per chosen file, however often it happened.
_NOTICES = {
    "skipped-conversation": "Damaged conversations in {name} were skipped ({count:,}). The rest were read.",
    "skipped-message": "Damaged messages in {name} were skipped ({count:,}). The rest were read.",
    "partly-read": "Some conversations in {name} ({count:,}) have broken links, so messages may be missing.",
    "cut-off": "The end of {name} is missing or damaged. What came before was read. Try a new download.",
    "no-labels": "No speaker labels were found in {name}, so it was split by taking turns. "
    "Starting each message with “Me:” or “AI:” gives a better reading.",
    "text-left-out": "Some text above the first speaker label in {name} was not read. "
    "To include it, put a label before it.",
    "grouping-guessed": "Some messages in {name} name no chat. Grouping them by time is a guess.",
    "prefix-guessed": "Google puts a word such as “Prompted” before each of the person's messages. In the "
    "language of {name} it had to be guessed, so their first words may be off.",
    "dates-ambiguous": "The dates in {name} could be day-first or month-first, so times were left out.",
    "duplicate": "Conversations in {name} that were already read ({count:,}) are counted once.",
    "documents-left-out": "Documents beside the export in {name} ({count:,}) were taken for attachments "
    "and not read. If one is a chat, choose it on its own.",
    "pages-without-text": "Some pages of {name} ({count:,}) hold no readable text, and were not read.",
}


@dataclass
class Trace:
    """What the parsers did with one chosen file, so that it can be searched for text that they left out."""

    opened: set[str] = field(default_factory=set)
    # The text that was drawn out of each document, by name.
    texts: dict[str, str] = field(default_factory=dict)


@dataclass
class Run:
    """What all files chosen together share."""

    password: str | None = None
    chat_bytes: int = 0
    messages: int = 0
    zip_members: int = 0
    packed_bytes: int = 0
    unpacked_bytes: int = 0
    # A fingerprint of each conversation, and the number of the file that first held it.
    seen: dict[int, int] = field(default_factory=dict)
    files_opened: int = 0
    # That of the chosen file being read.
    trace: Trace = field(default_factory=Trace)


@dataclass
class Remarks:
    """What there is to say about one chosen file, its zip members included."""

    counts: Counter[str] = field(default_factory=Counter)
    refused_members: list[InputError] = field(default_factory=list)

    def notices(self, name: str) -> list[Notice]:
        notices = [
            Notice(id=id, message=_NOTICES[id].format(name=name, count=count))
            for id, count in self.counts.items()
            if count
        ]
        return notices + skipped_files(self.refused_members)


def skipped_files(errors: list[InputError]) -> list[Notice]:
    messages = [str(error) for error in errors[:3]]
    if len(errors) > 3:
        messages[2] = f"{len(errors) - 2:,} more files held no chat that could be read."
    return [Notice(id="skipped-file", message=message) for message in messages]


@dataclass
class File:
    name: str
    stream: BinaryIO
    size: int
    run: Run
    remarks: Remarks = field(default_factory=Remarks)
    # How many zips enclose it.
    depth: int = 0
    # Among other members of a zip, text with no speaker labels is not taken for a chat.
    needs_labels: bool = False

    def head(self) -> bytes:
        self.stream.seek(0)
        head = self.stream.read(_HEAD_BYTES)
        self.stream.seek(0)
        return head

    def member_name(self, path: str) -> str:
        return f"{whole_characters(basename(path))[-80:]} in {self.name}"

    def member(self, path: str, stream: BinaryIO, size: int, needs_labels: bool = True) -> "File":
        name = self.member_name(path)
        return File(name, stream, size, self.run, depth=self.depth + 1, needs_labels=needs_labels)

    def note(self, id: str, count: int = 1) -> None:
        self.remarks.counts[id] += count

    def count_chat_bytes(self, size: int) -> None:
        self.check_chat_bytes(size)
        self.run.chat_bytes += size

    def check_chat_bytes(self, waiting: int) -> None:
        if self.run.chat_bytes + waiting > limits.CHAT_BYTES:
            raise limits.too_large(self.name, f"{limits.CHAT_BYTES // limits.MB:,} MB of chat data")

    def check_messages(self, waiting: int) -> None:
        if self.run.messages + waiting > limits.MESSAGES:
            raise limits.too_large(self.name, f"{limits.MESSAGES:,} messages")

    def no_chat(self, why: str) -> InputError:
        return InputError(f"No chat was found in {self.name}. {why}", "no-chat")

    def damaged(self, why: str = "It is damaged or was cut off. Try downloading it again.") -> InputError:
        return InputError(f"Could not read {self.name}. {why}", "damaged")


BRING = "Paste the conversation as text, or bring the export from the chatbot's settings."
