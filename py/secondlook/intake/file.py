"""What every parser is handed: one file, and the state of the read that it is part of."""

from collections import Counter
from dataclasses import dataclass, field
from posixpath import basename
from typing import BinaryIO

from ..models import InputError, Notice
from ..text.controls import spelled_out
from ..wording import deferred, joined, t, tn
from . import limits
from .build import whole_characters
from .versions import Version

_HEAD_BYTES = 256 * 1024

# Each is said once per chosen file, however often it happened.
_NOTICES = {
    "skipped-conversation": deferred(
        "Damaged conversations in {name} were skipped ({count}). The rest were read."
    ),
    "skipped-message": deferred("Damaged messages in {name} were skipped ({count}). The rest were read."),
    "partly-read": deferred(
        "Some conversations in {name} ({count}) have broken links, so messages may be missing."
    ),
    "cut-off": deferred(
        "The end of {name} is missing or damaged. What came before was read. Try a new download."
    ),
    "no-labels": deferred(
        "No speaker labels were found in {name}, so its messages were told apart by their style. Starting "
        "each message with “Me:” or “AI:” gives a better reading."
    ),
    "text-left-out": deferred(
        "Some text above the first speaker label in {name} was not read. To include it, put a "
        "label before it."
    ),
    "speakers-unsure": deferred(
        "The speaker labels in {name} are irregular, first near message {count}. Check who said what there."
    ),
    "third-speaker": deferred(
        "There is a third speaker in {name}. Their messages are shown as the person's."
    ),
    "replies-cut": deferred(
        "The export cut short some of the replies in {name} ({count}), so most of their words could not be "
        "read. Pasting the chat gives them whole."
    ),
    "grouping-guessed": deferred("Some messages in {name} name no chat. Grouping them by time is a guess."),
    "grouping-unsure": deferred(
        "Several conversations in {name} may have been read as one. If column {count} tells them apart, "
        "name it “Session”."
    ),
    "order-unsure": deferred(
        "The rows of {name} may be out of order, or from several conversations. Check the order of the "
        "messages."
    ),
    "prefix-guessed": deferred(
        "Google puts a word such as “Prompted” before each of the person's messages. In the "
        "language of {name} it had to be guessed, so their first words may be off."
    ),
    "dates-ambiguous": deferred(
        "The dates in {name} could be day-first or month-first, so times were left out."
    ),
    "duplicate": deferred("Conversations in {name} that were already read ({count}) are counted once."),
    "documents-left-out": deferred(
        "Documents beside the export in {name} ({count}) were taken for attachments and not "
        "read. If one is a chat, choose it on its own."
    ),
    "recognised-text": deferred(
        "The words were recognised from pictures, and some may be misread. Quotes are exact only to the "
        "recognised text, so check them against the pictures."
    ),
    "pictures-apart": deferred(
        "Not all the pictures overlap. Where they do not, messages may be missing, and the order is a guess."
    ),
    "pictures-without-text": deferred("No messages could be made out in some of the pictures ({count})."),
    "pages-without-text": deferred(
        "Some pages of {name} ({count}) hold no readable text, and were not read."
    ),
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
    # A fingerprint of each conversation, and the number of the file that first held it, with its id there.
    seen: dict[int, tuple[int, str | None]] = field(default_factory=dict)
    # By export id, the number of the file with the latest version.
    versions: dict[str, tuple[int, Version]] = field(default_factory=dict)
    files_opened: int = 0
    # That of the chosen file being read.
    trace: Trace = field(default_factory=Trace)


@dataclass
class Remarks:
    """What there is to say about one chosen file, its zip members included."""

    counts: Counter[str] = field(default_factory=Counter)
    refused_members: list[InputError] = field(default_factory=list)
    # Those that are worded where they arise.
    worded: list[Notice] = field(default_factory=list)

    def notices(self, name: str) -> list[Notice]:
        notices = [
            Notice(id=id, message=_NOTICES[id](name=name, count=count))
            for id, count in self.counts.items()
            if count
        ]
        return notices + self.worded + skipped_files(self.refused_members)


def skipped_files(errors: list[InputError]) -> list[Notice]:
    messages = [str(error) for error in errors[:3]]
    if len(errors) > 3:
        messages[2] = tn(
            "{count} more file held no chat that could be read.",
            "{count} more files held no chat that could be read.",
            count=len(errors) - 2,
        )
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
        return t("{path} in {name}", path=spelled_out(whole_characters(basename(path))[-80:]), name=self.name)

    def member(self, path: str, stream: BinaryIO, size: int, needs_labels: bool = True) -> "File":
        name = self.member_name(path)
        return File(name, stream, size, self.run, depth=self.depth + 1, needs_labels=needs_labels)

    def note(self, id: str, count: int = 1) -> None:
        self.remarks.counts[id] += count

    def note_place(self, id: str, number: int) -> None:
        """For a notice that names the first message that it is about."""
        self.remarks.counts.setdefault(id, number)

    def count_chat_bytes(self, size: int) -> None:
        self.check_chat_bytes(size)
        self.run.chat_bytes += size

    def check_chat_bytes(self, waiting: int) -> None:
        if self.run.chat_bytes + waiting > limits.CHAT_BYTES:
            raise limits.too_large(
                self.name, t("{size} MB of chat data", size=limits.CHAT_BYTES // limits.MB)
            )

    def check_messages(self, waiting: int) -> None:
        if self.run.messages + waiting > limits.MESSAGES:
            raise limits.too_large(
                self.name, tn("{count} message", "{count} messages", count=limits.MESSAGES)
            )

    def no_chat(self, why: str) -> InputError:
        return InputError(t("No chat was found in {name}. {why}", name=self.name, why=why), "no-chat")

    def damaged(self, why: str = "") -> InputError:
        why = why or t("It is damaged or was cut off. Try downloading it again.")
        return InputError(t("Could not read {name}. {why}", name=self.name, why=why), "damaged")


def needs_recognition(problem: str) -> str:
    advice = t(
        "Screenshots and scans are read when chosen by themselves, outside any zip: in the page, or by "
        "“analyze” after {command}.",
        command='pip install ".[ocr]"',
    )
    return joined([problem, advice])


def with_advice(problem: str = "") -> str:
    return joined(
        [problem, t("Paste the conversation as text, or bring the export from the chatbot's settings.")]
    )
