"""One way to read a text: where its messages would begin, and whose they would be."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from ...models import Role, Speakers
from ..build import RawTurn


class Mark(NamedTuple):
    """Where a speaker's label stands."""

    role: Role
    start: int
    end: int
    # The time that the label gives, as written.
    stamp: str = ""


class Evidence(IntEnum):
    """How seldom marks of a kind turn up inside a message."""

    NONE = 0
    WEAK = 1
    TYPED = 2
    # Written by a site or an exporter. Among these, "User:" is ordinary text.
    EXACT = 3


@dataclass
class Proposal:
    source: str
    marks: list[Mark]
    evidence: Evidence
    speakers: Speakers = field(default_factory=Speakers)
    # Takes the layout's own clutter out of each message.
    tidy: Callable[[list[RawTurn]], list[RawTurn]] = list
    # What stands before this is the layout's own header.
    top: int = 0
    title: str | None = None
    # False where a stamp or a recurring line stands in for labels, as it might in any document.
    is_labelled: bool = True
    # False for a messenger, where either side may write several times running.
    takes_turns: bool = True
    # The places in the text at which the speaker is unsure.
    doubts: list[int] = field(default_factory=list)
    # Where it takes for text a label that may be a speaker's.
    passed_over: list[int] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    @property
    def two_sided(self) -> bool:
        return len({mark.role for mark in self.marks}) == 2


def cut(text: str, marks: Sequence[Mark]) -> Iterator[RawTurn]:
    """The text after each mark, up to the next."""
    ends = [mark.start for mark in marks[1:]] + [len(text)]
    return (RawTurn(mark.role, text[mark.end : end].strip()) for mark, end in zip(marks, ends, strict=False))
