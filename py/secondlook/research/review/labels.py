"""Labels are never stored: they are what a replay of the log leaves."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from ...models.research import Command, GoldRow
from ...text import Span
from ..gold import conversations
from ..identity import fingerprint
from .log import Log, Place

# A code and the span that it marks.
Mark = tuple[str, int, int]


@dataclass
class Labels:
    """What one coder holds of one message."""

    marks: dict[Mark, bool] = field(default_factory=dict)
    # Codes that the whole message was read for. Those without a kept mark are absent.
    checked: set[str] = field(default_factory=set)
    ratified: dict[str, bool] = field(default_factory=dict)
    blind: bool = True

    def passages(self, code: str) -> list[Span]:
        return [(start, end) for (marked, start, end), kept in self.marks.items() if kept and marked == code]

    def votes(self) -> dict[str, bool]:
        """Present or absent, for each code that is known."""
        absent = self.checked | {code for code, _, _ in self.marks}
        return dict.fromkeys(absent, False) | {
            code: True for (code, _, _), kept in self.marks.items() if kept
        }


# Each coder's labels, by message.
Coding = dict[str, dict[Place, Labels]]


def replay(log: Log) -> Coding:
    coding: Coding = defaultdict(dict)
    coder = {name: names[0] for names in log.coders().values() for name in names}
    for command in log.in_force():
        place = (command.conversation, command.turn)
        apply(log, command, coding[coder[command.coder]].setdefault(place, Labels()))
    return dict(coding)


def apply(log: Log, command: Command, labels: Labels) -> None:
    if command.code is not None and command.present is not None:
        labels.ratified[command.code] = command.present
        return
    labels.blind &= command.blind
    if command.code is None or command.start is None or command.end is None:
        labels.checked.update(log.codes(command.codebooks, log.turn((command.conversation, command.turn))))
        return
    labels.marks[command.code, command.start, command.end] = command.action in ("accept", "add")
    if command.to is not None:
        labels.marks[command.to, command.start, command.end] = True


def labels_of_rows(rows: list[GoldRow]) -> dict[Place, Labels]:
    """One coder's labels, from rows that another tool or a reader wrote."""
    labels: dict[Place, Labels] = defaultdict(Labels)
    copies: Counter[str] = Counter()
    for positions, conversation in conversations(rows):
        id = fingerprint(conversation.turns)
        # Rows with the same words are still separate rows, matched between coders in their order.
        copies[id] += 1
        id += f"#{copies[id]}" * (copies[id] > 1)
        for turn, row in enumerate(rows[at] for at in positions):
            labels[id, turn].marks.update({(code, 0, len(row.text)): True for code in row.present})
            labels[id, turn].checked.update(row.absent)
    return dict(labels)


def only_blind(coding: Coding) -> Coding:
    """Drop the votes that were cast with the machine's findings in view. Ratifications stay."""
    return {
        coder: {place: own if own.blind else Labels(ratified=own.ratified) for place, own in labels.items()}
        for coder, labels in coding.items()
    }


def ballots(coding: Coding) -> dict[tuple[Place, str], dict[str, bool]]:
    """For each message and code, how each coder voted."""
    cast: dict[tuple[Place, str], dict[str, bool]] = defaultdict(dict)
    for coder in sorted(coding):
        for place, labels in coding[coder].items():
            for code, present in labels.votes().items():
                cast[place, code][coder] = present
    return dict(sorted(cast.items()))
