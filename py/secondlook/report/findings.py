"""Findings as a list that a person can read: one entry per message and pattern, repeats collapsed."""

from dataclasses import dataclass
from typing import Literal

from ..calibration.confidence import RANK
from ..codebook import family_name
from ..models import Confidence, Finding
from ..models.work import Place, Stretch
from ..wording import t, translated
from . import phrases
from .excerpts import Excerpt, excerpt_of, marked_spans, windows
from .quotes import sentences
from .support import support
from .view import View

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
    # What keeping it adds to the report, and the marked words within that.
    quote: list[Stretch]
    marked: list[Stretch]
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
    by_message: dict[tuple[Place, str, bool], list[Finding]] = {}
    for place, found in view.found.items():
        for finding in found:
            by_message.setdefault((place, finding.code, view.is_dismissed(place, finding)), []).append(
                finding
            )
    by_words: dict[tuple[object, ...], Entry] = {}
    for (place, code, dismissed), findings in by_message.items():
        key = (code, dismissed, *(finding.quote.casefold() for finding in findings))
        by_words.setdefault(key, Entry(code, findings, [], dismissed)).places.append(place)
    return list(by_words.values())


def by_confidence(view: View, listed: list[Entry]) -> list[Entry]:
    return sorted(
        listed, key=lambda entry: (-RANK[entry.surest.confidence], -support(entry.surest, view.codes))
    )


def by_pattern(view: View, listed: list[Entry]) -> list[tuple[Pattern, list[Entry]]]:
    """The chatbot's families as they first appeared, then the person's own words, then everyday patterns."""
    groups: dict[str, dict[str, list[Entry]]] = {}
    for entry in sorted(
        listed, key=lambda e: (view.has(e.code, "everyday"), view.codes[e.code].scope == "user")
    ):
        groups.setdefault(_group(view, entry.code), {}).setdefault(entry.code, []).append(entry)
    return [
        (_pattern(view, id, own), sorted(own, key=lambda entry: -support(entry.surest, view.codes)))
        for group in groups.values()
        for id, own in group.items()
    ]


def _pattern(view: View, id: str, listed: list[Entry]) -> Pattern:
    code = view.codes[id]
    return Pattern(
        code=id,
        name=view.name(id),
        group=_group(view, id),
        why=translated(code.why),
        definition=translated(code.definition),
        cause=translated(code.cause),
        agreement=phrases.agreement(code),
        fact=translated(code.fact),
        messages=sum(len(entry.places) for entry in listed if not entry.dismissed),
    )


def _group(view: View, id: str) -> str:
    if view.has(id, "everyday"):
        return t("Common in everyday chats too")
    if view.has(id, "protective"):
        return t("The chatbot steered away from harm")
    code = view.codes[id]
    return t("In your own words") if code.scope == "user" else family_name(code.category)


def card(view: View, entry: Entry) -> Card:
    place, surest = entry.places[0], entry.surest
    room, context = (140, 50) if len(entry.findings) == 1 else (600, 40)
    shown = windows(view, place, entry.findings, room=room, context=context)
    marked = [each for each in entry.findings if each.start < shown[-1][1]]
    return Card(
        code=entry.code,
        name=view.name(entry.code),
        where=view.where(place),
        excerpt=excerpt_of(view, place, shown, marked),
        quote=[Stretch(place, span) for span in sentences(view, place, marked)],
        marked=[Stretch(place, span) for span in marked_spans(marked)],
        reason=view.reason(place, surest),
        confidence=surest.confidence,
        corroborated=any(finding.corroborated for finding in entry.findings),
        by_claude="claude" in surest.readers,
        repeats=len(entry.places) - 1,
        dismissed=entry.dismissed,
    )
