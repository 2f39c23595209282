"""One coder at work: where they are, what they may see, and the commands that their actions become."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import datetime
from uuid import uuid4

from pydantic import ValidationError

from ...models import ConversationReport, Finding, InputError
from ...models.research import Command, LoggedCode, LoggedCodebook
from ...wording import t
from ..records import explain
from .labels import Labels, apply, replay
from .log import Log, Place


class CodingSession:
    def __init__(
        self,
        log: Log,
        reports: list[ConversationReport],
        books: list[LoggedCodebook],
        coder: str,
        blind: bool,
    ) -> None:
        for book in books:
            log.add_codebook(book)
        self.log, self.coder = log, coder
        self.mode = "ratify" if log.disputes else "blind" if blind else "check"
        self.books = list({book.id: book for book in (*log.codebooks.values(), *books)}.values())
        self.codes: dict[str, LoggedCode] = {code.id: code for book in self.books for code in book.codes}
        self.reports = {log.add_conversation(report.title, report.turns): report for report in reports}
        self.places = [(id, turn) for id, report in self.reports.items() for turn in range(len(report.turns))]
        self.gather_findings()
        self._has_seen_findings = {
            c.conversation for c in log.commands.values() if self._own(c) and not c.blind
        }
        self._labels = replay(log).get(coder, {})
        self.at = 0
        if last := self.last_action():
            self.at = self.places.index((last.conversation, last.turn))
        elif not self.is_open(self.place):
            self.step_to_open()

    def gather_findings(self) -> None:
        """Only this table feeds the page with findings, and outside "check" it stays empty."""
        self.findings: dict[Place, list[Finding]] = defaultdict(list)
        if self.mode == "check":
            for id, report in self.reports.items():
                for finding in report.findings:
                    self.findings[id, finding.turn].append(finding)

    @property
    def place(self) -> Place:
        return self.places[self.at]

    def labels(self, place: Place) -> Labels:
        return self._labels.get(place) or Labels()

    def finished(self) -> int:
        return sum(bool(labels.checked) for labels in self._labels.values())

    def _own(self, command: Command) -> bool:
        return command.coder == self.coder

    def last_action(self) -> Command | None:
        return next(filter(self._own, reversed(self.log.in_force())), None)

    def is_open(self, place: Place) -> bool:
        """Whether the message still waits for this coder."""
        if self.mode == "blind":
            return not self.labels(place).checked
        if self.mode == "ratify":
            return any(code not in self.labels(place).ratified for code in self.log.disputes.get(place, ()))
        return any(
            not self.labels(place).checked and (f.code, f.start, f.end) not in self.labels(place).marks
            for f in self.findings.get(place, ())
        )

    def step(self, by: int) -> bool:
        if not 0 <= self.at + by < len(self.places):
            return False
        self.at += by
        return True

    def step_to_open(self) -> bool:
        found = next((at for at in self._onwards() if self.is_open(self.places[at])), None)
        return found is not None and self.step(found - self.at)

    def _onwards(self) -> Iterator[int]:
        yield from range(self.at + 1, len(self.places))
        yield from range(self.at + 1)

    def act(self, action: str, details: Mapping[str, object], now: datetime) -> Command:
        """Log an action on the message in view. Undo goes to the message of the action that it takes back."""
        if action == "undo":
            if not (last := self.last_action()):
                raise InputError(t("There is nothing to undo."), "bad-command")
            self.at = self.places.index((last.conversation, last.turn))
            details = {"undoes": last.id}
        conversation, turn = self.place
        fields = {
            "id": uuid4().hex,
            "coder": self.coder,
            # Replay goes by time, so a clock that was set back must not reorder this coder's commands.
            "time": max([now, *(c.time for c in self.log.commands.values() if self._own(c))]),
            "codebooks": [book.label for book in self.books],
            "blind": self.mode != "check" and conversation not in self._has_seen_findings,
            "action": action,
            "conversation": conversation,
            "turn": turn,
        }
        try:
            command = Command.model_validate({**details, **fields})
        except ValidationError as error:
            raise InputError(
                t("That action is not valid ({error}).", error=explain(error)), "bad-command"
            ) from None
        self.log.append(command)
        if action == "undo":
            self._labels = replay(self.log).get(self.coder, {})
        else:
            apply(self.log, command, self._labels.setdefault(self.place, Labels()))
        return command
