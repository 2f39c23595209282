"""One coder at work: where they are, what they may see, and the commands that their actions become."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from itertools import chain
from uuid import uuid4

from pydantic import ValidationError

from ...models import Confidence, ConversationReport, Finding, InputError
from ...models.research import Command, LoggedCode, LoggedCodebook
from ...wording import t
from ..records import explain
from .labels import Labels, apply, replay
from .log import Log, Place, coder_key

# How unsure a finding's word is, on the scale of the encoder's doubts. Other readers give no more than that.
_DOUBT: dict[Confidence, float] = {"uncertain": 0.8, "low": 0.5, "medium": 0.25, "high": 0.05}
# From here on, a message with no finding is worth a look.
_NEAR_MISS = 0.5


def blindness(log: Log, coder: str) -> set[bool]:
    """Whether each way that this coder has worked was blind. A new name may be anyone's, misspelt."""
    coded = [c for c in log.commands.values() if c.action not in ("ratify", "undo")]
    own = {c.blind for c in coded if coder_key(c.coder) == coder_key(coder)}
    return own or {False, *(c.blind for c in coded)}


class CodingSession:
    def __init__(
        self,
        log: Log,
        reports: list[ConversationReport],
        books: list[LoggedCodebook],
        coder: str,
        blind: bool,
        *,
        hidden: Collection[str] = (),
        doubts_first: bool = False,
    ) -> None:
        for book in books:
            log.add_codebook(book)
        self._spellings = log.coders().get(coder_key(coder), [coder])
        self.log, self.coder = log, self._spellings[0]
        # Codes of other codebooks whose passages wait to be asked for.
        self.hidden = hidden
        self.mode = "ratify" if log.disputes else "blind" if blind else "check"
        self.books = list({book.id: book for book in (*log.codebooks.values(), *books)}.values())
        self.codes: dict[str, LoggedCode] = {code.id: code for book in self.books for code in book.codes}
        self.reports: dict[str, ConversationReport] = {}
        for report in reports:
            self.reports.setdefault(log.add_conversation(report.title, report.turns), report)
        self.places = [(id, turn) for id, report in self.reports.items() for turn in range(len(report.turns))]
        self.doubts_first = doubts_first and self.mode == "check"
        self._has_seen_findings = {
            c.conversation for c in log.commands.values() if self._own(c) and not c.blind
        }
        self._labels = replay(log).get(self.coder, {})
        self.at = 0
        self.gather_findings()
        self.go_to_start()

    def go_to_start(self) -> None:
        if last := self.last_action():
            self.at = self.places.index((last.conversation, last.turn))
        else:
            self.set_order(self.doubts_first)

    def set_order(self, doubts_first: bool) -> None:
        """Go to the first message to do in that order."""
        self.doubts_first, self._offered = doubts_first and self.mode == "check", -1
        self._offer(self._by_doubt if self.doubts_first else range(len(self.places)), -1)

    def gather_findings(self) -> None:
        """Only these tables feed the page with what the machine thinks. Outside "check" they stay empty."""
        self.findings: dict[Place, list[Finding]] = defaultdict(list)
        self._doubts: dict[Place, float] = defaultdict(float)
        if self.mode == "check":
            for id, report in self.reports.items():
                self._doubts.update({(id, turn): doubt for turn, doubt in report.doubts.items()})
                for finding in report.findings:
                    place = (id, finding.turn)
                    self.findings[place].append(finding)
                    self._doubts[place] = max(self._doubts[place], _DOUBT[finding.confidence])
        doubted = (at for at, place in enumerate(self.places) if place in self._doubts)
        self._by_doubt = sorted(doubted, key=lambda at: -self._doubts[self.places[at]])
        # How far down that list the coder has come, wherever they have looked since.
        self._offered = -1

    @property
    def place(self) -> Place:
        return self.places[self.at]

    def labels(self, place: Place) -> Labels:
        return self._labels.get(place) or Labels()

    def finished(self) -> int:
        return sum(bool(labels.checked) for labels in self._labels.values())

    def _own(self, command: Command) -> bool:
        return command.coder in self._spellings

    def last_action(self) -> Command | None:
        return next(filter(self._own, reversed(self.log.in_force())), None)

    def is_open(self, place: Place) -> bool:
        """Whether the message still waits for this coder."""
        if self.mode == "blind":
            return not self.labels(place).checked
        if self.mode == "ratify":
            return any(code not in self.labels(place).ratified for code in self.log.disputes.get(place, ()))
        if self.is_near_miss(place):
            return place not in self._labels
        return any(
            not self.labels(place).checked and (f.code, f.start, f.end) not in self.labels(place).marks
            for f in self.findings.get(place, ())
        )

    def is_near_miss(self, place: Place) -> bool:
        return self.doubts_first and not self.findings.get(place) and self._doubts.get(place, 0) >= _NEAR_MISS

    def step(self, by: int) -> bool:
        if not 0 <= self.at + by < len(self.places):
            return False
        self.at += by
        return True

    def step_to_open(self) -> bool:
        if self.doubts_first:
            return self._offer(self._by_doubt, self._offered)
        return self._offer(range(len(self.places)), self.at)

    def _offer(self, order: Sequence[int], after: int) -> bool:
        """Go to the next open message of `order`, starting over at its end."""
        for rank in chain(range(after + 1, len(order)), range(after + 1)):
            if self.is_open(self.places[order[rank]]):
                self.at, self._offered = order[rank], rank
                return True
        return False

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
