"""The append-only log of commands. Nothing enters it unchecked."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from unicodedata import normalize

from ...models import InputError, Model, Turn
from ...models.codebook import Codebook
from ...models.research import Command, Dispute, LogFile, LoggedCode, LoggedCodebook, LoggedConversation
from ...wording import t
from ..identity import fingerprint
from ..records import parse

# A conversation's fingerprint and a turn in it.
Place = tuple[str, int]
HEAD_BYTES = 200


def is_log(head: bytes) -> bool:
    return b'"format":"secondlook-review"' in b"".join(head[:HEAD_BYTES].split())


def logged(book: Codebook) -> LoggedCodebook:
    codes = [LoggedCode.model_validate(code, from_attributes=True) for code in book.codes]
    return LoggedCodebook(id=book.id, version=book.version, codes=codes)


def coder_key(name: str) -> str:
    """Equal for "AB", "ab" and "A. B.", since nobody types their initials the same way every day."""
    return "".join(normalize("NFKC", name).casefold().replace(".", " ").split())


def _refusal(problem: str) -> InputError:
    return InputError(problem, "bad-command")


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}", "bad-record") from None


class Log:
    def __init__(self) -> None:
        self.codebooks: dict[str, LoggedCodebook] = {}
        self.conversations: dict[str, LoggedConversation] = {}
        self.commands: dict[str, Command] = {}
        self.disputes: dict[Place, dict[str, Dispute]] = {}

    def add_codebook(self, book: LoggedCodebook) -> None:
        known = self.codebooks.setdefault(book.label, book)
        if {(code.id, code.scope) for code in known.codes} != {(code.id, code.scope) for code in book.codes}:
            raise _refusal(
                t(
                    "Two codebooks with different codes are both {label}. Change one's version.",
                    label=book.label,
                )
            )

    def add_conversation(self, title: str | None, turns: list[Turn], group: str | None = None) -> str:
        id = fingerprint(turns)
        known = self.conversations.setdefault(id, LoggedConversation(id=id, title=title, turns=turns))
        known.group = known.group or group
        return id

    def add_dispute(self, dispute: Dispute) -> None:
        turn = self.turn((dispute.conversation, dispute.turn))
        self._check_code(dispute.code, self.codebooks, turn)
        for start, end in dispute.passages:
            _check_span(start, end, turn)
        self.disputes.setdefault((dispute.conversation, dispute.turn), {})[dispute.code] = dispute

    def append(self, command: Command) -> None:
        """A command that is already here is passed over, so overlapping saves of one log can be joined."""
        if self.commands.get(command.id, command) != command:
            raise _refusal(t("A different command has the same id."))
        turn = self.turn((command.conversation, command.turn))
        if not set(command.codebooks) <= self.codebooks.keys():
            raise _refusal(t("It names a codebook that the log does not hold."))
        for code in (command.code, command.to):
            if code is not None:
                self._check_code(code, command.codebooks, turn)
        if command.start is not None and command.end is not None:
            _check_span(command.start, command.end, turn)
        if command.undoes is not None:
            target = self.commands.get(command.undoes)
            if (
                target is None
                or coder_key(target.coder) != coder_key(command.coder)
                or target.action == "undo"
            ):
                raise _refusal(t("Only an earlier action of the same coder can be undone."))
        self.commands[command.id] = command

    def coders(self) -> dict[str, list[str]]:
        """By `coder_key`, each spelling of the name. The earliest stands for them all."""
        names = dict.fromkeys(c.coder for c in sorted(self.commands.values(), key=lambda c: c.time))
        coders: dict[str, list[str]] = {}
        for name in names:
            coders.setdefault(coder_key(name), []).append(name)
        return coders

    def turn(self, place: Place) -> Turn:
        conversation = self.conversations.get(place[0])
        if conversation is None or place[1] >= len(conversation.turns):
            raise _refusal(t("It names a message that the log does not hold."))
        return conversation.turns[place[1]]

    def codes(self, codebooks: Iterable[str], turn: Turn) -> list[str]:
        """The codes that can apply to a message."""
        return [c.id for label in codebooks for c in self.codebooks[label].codes if c.scope == turn.role]

    def _check_code(self, code: str, codebooks: Iterable[str], turn: Turn) -> None:
        if code not in self.codes(codebooks, turn):
            raise _refusal(
                t("{code} is not a code for the user's messages.", code=repr(code))
                if turn.role == "user"
                else t("{code} is not a code for the assistant's messages.", code=repr(code))
            )

    def in_force(self) -> list[Command]:
        """The commands that have not been undone, oldest first."""
        undone = {command.undoes for command in self.commands.values()}
        kept = (c for c in self.commands.values() if c.action != "undo" and c.id not in undone)
        return sorted(kept, key=lambda command: command.time)

    def load(self, content: bytes, name: str) -> None:
        """Join a saved log to this one."""
        file = parse(LogFile, content, name)
        with _blaming(name):
            for book in file.codebooks:
                self.add_codebook(book)
            for number, each in enumerate(file.conversations, 1):
                if self.add_conversation(each.title, each.turns, each.group) != each.id:
                    raise _refusal(
                        t("The text of conversation {number} was changed after it was coded.", number=number)
                    )
                if each.run:
                    self.conversations[each.id].run = each.run
        for number, command in enumerate(file.commands, 1):
            try:
                self.append(command)
            except InputError as error:
                line = content.count(b"\n", 0, max(0, content.find(f'"{command.id}"'.encode()))) + 1
                raise InputError(
                    t(
                        "{name}, line {line}, command {number}: {error}",
                        name=name,
                        line=str(line),
                        number=number,
                        error=error,
                    ),
                    "bad-record",
                ) from None
        for number, dispute in enumerate(file.disputes, 1):
            with _blaming(t("{name}, dispute {number}", name=name, number=number)):
                self.add_dispute(dispute)

    def dump(self, *, whole: bool = False) -> str:
        """The log as a file, one record a line. Unless `whole`, untouched conversations are left out."""
        disputes = [dispute for tied in self.disputes.values() for dispute in tied.values()]
        used = {c.conversation for c in self.commands.values()} | {d.conversation for d in disputes}
        parts = {
            "codebooks": _lines(self.codebooks.values()),
            "conversations": _lines(c for c in self.conversations.values() if whole or c.id in used),
            "commands": _lines(self.commands.values()),
            "disputes": _lines(disputes),
        }
        body = ",\n".join(f'"{name}": [\n{lines}]' for name, lines in parts.items())
        return f'{{"format": "secondlook-review", "version": 1,\n{body}}}\n'


def _lines(records: Iterable[Model]) -> str:
    return ",\n".join(record.model_dump_json(exclude_none=True) for record in records)


def _check_span(start: int, end: int, turn: Turn) -> None:
    if not 0 <= start < end <= len(turn.text):
        raise _refusal(t("The passage is empty or lies outside the message."))
