"""Findings as a list that a person can read: one entry per message and pattern, repeats collapsed."""

from dataclasses import dataclass
from typing import Literal

from ..calibration.confidence import RANK
from ..codebook import family_name
from ..models import Confidence, Finding
from ..models.work import Place
from . import wording
from .excerpts import Excerpt, excerpt
from .view import EVERYDAY, PROTECTIVE, View

Sort = Literal["pattern", "order", "confidence"]


@dataclass
class Entry:
    code: str
    findings: list[Finding]
    # The message, then any later ones that say the very same.
    places: list[Place]
    dismissed: bool

    @property
    def surest(self) -> Finding:
        return max(self.findings, key=lambda finding: RANK[finding.confidence])


@dataclass(frozen=True)
class Card:
    code: str
    name: str
    where: str
    excerpt: Excerpt
    reason: str
    confidence: Confidence
    corroborated: bool
    by_claude: bool
    repeats: int
    dismissed: bool


@dataclass(frozen=True)
class Pattern:
    code: str
    name: str
    group: str
    why: str
    definition: str
    cause: str
    agreement: str
    fact: str
    messages: int


def entries(view: View) -> list[Entry]:
    """In the order of events."""
    by_message: dict[tuple[Place, str], list[Finding]] = {}
    for place, finding in view.findings():
        by_message.setdefault((place, finding.code), []).append(finding)
    by_words: dict[tuple[object, ...], Entry] = {}
    for (place, code), findings in by_message.items():
        dismissed = (*place, code) in view.work.dismissed
        key = (code, dismissed, *(finding.quote.casefold() for finding in findings))
        by_words.setdefault(key, Entry(code, findings, [], dismissed)).places.append(place)
    return list(by_words.values())


def by_confidence(listed: list[Entry]) -> list[Entry]:
    return sorted(listed, key=lambda entry: (-RANK[entry.surest.confidence], not entry.surest.corroborated))


def by_pattern(view: View, listed: list[Entry]) -> list[tuple[Pattern, list[Entry]]]:
    """The chatbot's patterns as they first appeared, then the person's own words, then everyday ones."""
    groups: dict[str, list[Entry]] = {}
    for entry in listed:
        groups.setdefault(entry.code, []).append(entry)
    ordered = sorted(groups, key=lambda id: (id in EVERYDAY, view.codes[id].scope == "user"))
    return [(_pattern(view, id, groups[id]), by_confidence(groups[id])) for id in ordered]


def _pattern(view: View, id: str, listed: list[Entry]) -> Pattern:
    code = view.codes[id]
    return Pattern(
        code=id,
        name=code.name,
        group=_group(view, id),
        why=code.why,
        definition=code.definition,
        cause=code.cause,
        agreement=wording.agreement(code),
        fact=wording.CANNOT_DO if id == "bot-misrepresents-ability" else "",
        messages=sum(len(entry.places) for entry in listed if not entry.dismissed),
    )


def _group(view: View, id: str) -> str:
    if id in EVERYDAY:
        return "Common in everyday chats too"
    if id in PROTECTIVE:
        return "The chatbot steered away from harm"
    code = view.codes[id]
    return "In your own words" if code.scope == "user" else family_name(code.category)


def card(view: View, entry: Entry) -> Card:
    place, surest = entry.places[0], entry.surest
    return Card(
        code=entry.code,
        name=view.codes[entry.code].name,
        where=view.where(place),
        excerpt=excerpt(view, place, entry.findings, room=200, context=70)
        if len(entry.findings) == 1
        else excerpt(view, place, entry.findings, room=600, context=40),
        reason=view.reason(place, surest),
        confidence=surest.confidence,
        corroborated=any(finding.corroborated for finding in entry.findings),
        by_claude="claude" in surest.readers,
        repeats=len(entry.places) - 1,
        dismissed=entry.dismissed,
    )
