"""What a layout finds, and the steps that layouts share."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...models import Role, Speakers
from ..build import RawTurn

# A space within a line, the no-break and invisible kinds included.
SPACE = r"[ \t\xa0\u202f\u200b\u200e]"


class Mark(NamedTuple):
    """Where a speaker's label stands."""

    role: Role
    start: int
    end: int


@dataclass
class Paste:
    source: str
    messages: list[RawTurn]
    # Where the first label stands.
    start: int = 0
    speakers: Speakers = field(default_factory=Speakers)
    title: str | None = None
    notices: list[str] = field(default_factory=list)

    @property
    def two_sided(self) -> bool:
        return len({message.role for message in self.messages}) == 2

    def leave_out(self, above: str) -> None:
        """Take a title from the text above the first label, and say so if more than a title stood there."""
        lines = [line for line in map(str.strip, above.split("\n")) if re.search(r"\w", line)]
        if lines and len(lines) <= 3 and len(lines[0]) <= 100:
            self.title = self.title or re.sub(r"(?i)^title:", "", lines[0].strip("#*= "))
        if len(lines) > 6 or any(len(line) > 100 or (len(line) > 20 and line[-1] in ".?!") for line in lines):
            self.notices.append("text-left-out")


def labels_outside_code(pattern: str, text: str) -> list[re.Match[str]]:
    """A message may show a transcript or a prompt template in a code block."""
    labels = list(re.finditer(pattern, text))
    fences = list(re.finditer(r"\n```([^`\n]*+)(?=\n)", text)) if labels else []
    edges = [fence.start() for fence in fences]
    # After a block that was never closed, there is no telling code from chat.
    paired = len(fences) % 2 == 0 and not any(closing[1].strip() for closing in fences[1::2])
    if not fences or not paired or edges[0] < labels[0].start():
        return labels
    return [label for label in labels if bisect(edges, label.start()) % 2 == 0]


def cut(text: str, marks: Sequence[Mark]) -> Iterator[RawTurn]:
    """The text after each mark, up to the next."""
    ends = [mark.start for mark in marks[1:]] + [len(text)]
    return (RawTurn(mark.role, text[mark.end : end].strip()) for mark, end in zip(marks, ends, strict=True))
