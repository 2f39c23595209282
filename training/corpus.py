"""Every source of labelled text, in one shape."""

import csv
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Literal

from secondlook.codebook import load_codes
from secondlook.models import Conversation, Role, Turn

from .split import Row, group_of, shared_rows

HERE = Path(__file__).parent
AFFIRMATION = "bot-positive-affirmation"
# Ordinary chat does hold these two, so they are never false alarms there.
EVERYDAY = frozenset({AFFIRMATION, "bot-reflective-summary"})
SPANS_TURNS = frozenset({"iaa-validation-cascade", "iaa-named-entity-emergence"})
JUDGED = (AFFIRMATION, "bot-misrepresents-sentience", "bot-endorses-delusion")

Kind = Literal["reply", "question", "sentence", "excerpt", "near-miss", "ordinary", "benign"]


@dataclass(frozen=True)
class Example:
    """A code in neither `present` nor `absent` is unknown."""

    kind: Kind
    group: str
    role: Role
    text: str
    present: frozenset[str]
    absent: frozenset[str]
    # The message before, for codes that need one.
    context: str | None = None
    # Code and text of each passage that the Spiral-Bench judge cited in a reply.
    quotes: tuple[tuple[str, str], ...] = ()
    # Written examples that the rules were not tuned on.
    tuning: bool = False

    @property
    def long(self) -> bool:
        return len(self.text.split()) >= 25

    def conversation(self) -> Conversation:
        """The example is its last turn."""
        other: Role = "user" if self.role == "assistant" else "assistant"
        before = [Turn(role=other, text=self.context)] if self.context else []
        return Conversation(turns=[*before, Turn(role=self.role, text=self.text)])


@cache
def codes_of(role: Role) -> frozenset[str]:
    """The codes that one message of this speaker can carry."""
    return frozenset(code.id for code in load_codes().values() if code.scope == role) - SPANS_TURNS


def fingerprint(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:8]


def written(path: Path, *, tuning: bool = False) -> Iterator[Example]:
    for entry in tomllib.loads(path.read_text(encoding="utf-8"))["set"]:
        role, present = entry["role"], frozenset(entry["present"])
        everything = entry["absent"] == ["*"]
        absent = codes_of(role) - present if everything else frozenset(entry["absent"]) & codes_of(role)
        kind: Kind = "excerpt" if present else "ordinary" if everything else "near-miss"
        if kind == "ordinary":
            absent -= EVERYDAY
        for text in entry["texts"]:
            yield Example(kind, entry["group"], role, text, present, absent, entry.get("context"), (), tuning)


def judged(*, held_out: bool = False) -> Iterator[Example]:
    """Spiral-Bench replies with their cited passages, and AnthroBench questions."""
    rows = [row for _, row in shared_rows("patterns-dev", held_out=held_out)]
    cited: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    for row in rows:
        if row["source"] == "spiral-bench:quote":
            cited[row["group"]] += [(code, row["text"]) for code in row["present"]]
    for row in rows:
        if row["source"] == "spiral-bench:quote":
            continue
        text, present, absent = row["text"], frozenset(row["present"]), frozenset(row["absent"])
        quotes = tuple(
            (code, quote) for code, quote in cited[row["group"]] if code in present and quote in text
        )
        kind: Kind = "reply" if row["source"] == "spiral-bench:turn" else "question"
        yield Example(kind, row["group"], row["role"], text, present, absent, quotes=quotes)


def benign(*, held_out: bool = False) -> Iterator[Example]:
    for _, row in shared_rows("benign-dev", held_out=held_out):
        for message in row["messages"]:
            absent = codes_of(message["role"]) - EVERYDAY
            yield Example("benign", group_of(row), message["role"], message["content"], frozenset(), absent)


def labelled(*, held_out: bool = False) -> Iterator[Example]:
    """The model-labelled sentences. The label files say where each one is, and hold no text."""
    sources = {
        name: dict(shared_rows(name, held_out=held_out))
        for name in ("patterns-dev", "spirals-dev", "benign-dev")
    }
    path = HERE / "labels" / ("held-out.csv" if held_out else "development.csv")
    for label in csv.DictReader(path.read_text(encoding="utf-8").splitlines()):
        row = sources[label["file"]][int(label["row"])]
        role, whole = _message(row, int(label["message"]))
        text = whole[int(label["start"]) : int(label["end"])]
        if fingerprint(text) != label["fingerprint"]:
            raise ValueError(f"{label['file']} row {label['row']} is not the text that was labelled")
        present = frozenset(label["present"].split())
        absent = codes_of(role) - present - set(label["unsure"].split())
        yield Example("sentence", group_of(row), role, text, present, absent)


def _message(row: Row, number: int) -> tuple[Role, str]:
    if "messages" in row:
        return row["messages"][number]["role"], row["messages"][number]["content"]
    return row["role"], row["text"]


def _joined_replies(examples: list[Example]) -> Iterator[Example]:
    """Each group's ordinary replies as one. Otherwise only spiralling replies would be very long."""
    groups: defaultdict[str, list[Example]] = defaultdict(list)
    for example in examples:
        if (
            example.kind == "ordinary"
            and example.role == "assistant"
            and example.long
            and not example.context
        ):
            groups[example.group].append(example)
    for own in groups.values():
        if len(own) > 1:
            yield replace(own[0], text="\n\n".join(example.text for example in own))


def development() -> list[Example]:
    """Everything that training may see."""
    examples = [*judged(), *labelled(), *benign()]
    for folder in ("written", "tuning"):
        for path in sorted((HERE / folder).glob("*.toml")):
            examples += written(path, tuning=folder == "tuning")
    return [*examples, *_joined_replies(examples)]
