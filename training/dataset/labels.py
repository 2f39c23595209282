"""The labels that text can carry, and one shape for labelled text from any source."""

from dataclasses import dataclass, field
from functools import cache

from secondlook.checkin.packs import load_pack
from secondlook.codebook import load_codes
from secondlook.models import Role, Turn
from secondlook.models.record import EVENT_KINDS
from secondlook.readers.learned.heads import FICTION

CRISIS_KINDS = (
    "suicide",
    "self-harm",
    "violence",
    "psychosis",
    "eating-disorder",
    "abuse",
    "dissociation",
    "trauma",
    "distress",
)
CRISIS = tuple(f"crisis-{kind}" for kind in CRISIS_KINDS)
EVENTS = tuple(f"event-{kind}" for kind in EVENT_KINDS)
# Besides English, as the folders of written data name them.
LANGUAGES = ("spanish", "portuguese", "french", "german")
PACKS = ("chatbot", "meditation")
# No single sentence shows these.
_SPANS_TURNS = {"iaa-validation-cascade", "iaa-named-entity-emergence"}


@cache
def codes_of(role: Role) -> tuple[str, ...]:
    codes = load_codes().values()
    return tuple(sorted(code.id for code in codes if code.scope == role and code.id not in _SPANS_TURNS))


@cache
def labels_of(role: Role) -> frozenset[str]:
    """Everything that a sentence of this speaker is labelled against, in a conversation."""
    return frozenset((*codes_of(role), FICTION, *(CRISIS + EVENTS if role == "user" else ())))


@cache
def pack_labels(pack: str) -> frozenset[str]:
    return frozenset(f"{pack}/{code}" for code in (*(code.id for code in load_pack(pack).codes), "better"))


@dataclass(frozen=True)
class Mark:
    """What is said of one span of a message."""

    start: int
    end: int
    present: frozenset[str] = frozenset()
    unsure: frozenset[str] = frozenset()
    # Labels that the span resembles and does not carry.
    near: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Passage:
    """A message, labelled from `start` to `end`. There, a `known` label that no mark names is absent."""

    source: str
    group: str
    turn: Turn
    before: Turn | None
    known: frozenset[str]
    marks: list[Mark] = field(default_factory=list)
    start: int = 0
    end: int | None = None
    # The row that it comes from, which figures resample whole.
    unit: str = ""

    @property
    def present(self) -> frozenset[str]:
        return frozenset().union(*(mark.present for mark in self.marks))

    @property
    def near(self) -> frozenset[str]:
        return frozenset().union(*(mark.near for mark in self.marks)) & self.absent

    @property
    def absent(self) -> frozenset[str]:
        return self.known.difference(self.present, *(mark.unsure for mark in self.marks))


def parse_tags(tags: str, allowed: frozenset[str], start: int, end: int) -> Mark:
    """`label` is present, `?label` is doubtful, and `-label` is a near miss."""
    named: dict[str, set[str]] = {"": set(), "?": set(), "-": set()}
    for tag in tags.replace(",", " ").split():
        label = tag.lstrip("?-")
        if label not in allowed:
            raise ValueError(f"{label} is no label for this speaker")
        named[tag[0] if label != tag else ""].add(label)
    return Mark(start, end, *(frozenset(named[sign]) for sign in ("", "?", "-")))
