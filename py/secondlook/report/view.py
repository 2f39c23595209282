"""A report as the person has chosen to see it. Every word that is shown passes through here."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo
from functools import cached_property

from .. import safety
from ..codebook import Codes
from ..models import ConversationReport, Finding, Report, Turn
from ..models.codebook import Trait
from ..models.work import Place, Work
from ..signals.sittings import is_believable, minutes_by_hour
from ..text import Span
from ..text.names import NameFinder
from ..wording import clock, t, translated
from . import phrases
from .emphasis import styles_of

# What is hidden is overwritten with a noncharacter, so that offsets hold until the text has been cut.
_FIGURE, _NAME = "\ufdd0", "\ufdd1"
_OVERWRITTEN = re.compile(f"{_FIGURE}+|{_NAME}+")


def with_placeholders(text: str) -> str:
    return _OVERWRITTEN.sub(lambda run: t("[figure hidden]") if run[0][0] == _FIGURE else t("[name]"), text)


@dataclass
class View:
    """Made anew whenever the report or the work changes."""

    report: Report
    codes: Codes
    zone: tzinfo = UTC
    work: Work = field(default_factory=Work)
    # Hidden replies that the person asked to see: some of them, or all.
    revealed: set[Place] = field(default_factory=set)
    reveal_all: bool = False
    on_paper: bool = False
    _masked: dict[Place, str] = field(default_factory=dict, init=False)
    _styles: dict[Place, bytes] = field(default_factory=dict, init=False)

    @cached_property
    def conversations(self) -> dict[int, ConversationReport]:
        """Those in view by index, oldest first. Undated ones follow in their own order."""
        pairs = [pair for pair in enumerate(self.report.conversations) if pair[0] not in self.work.left_out]
        return dict(sorted(pairs, key=lambda pair: _began(pair[1])))

    @cached_property
    def places(self) -> list[Place]:
        return [
            (index, turn) for index, each in self.conversations.items() for turn in range(len(each.turns))
        ]

    @cached_property
    def marks(self) -> dict[Place, list[Finding]]:
        """The findings that stand, by message, in reading order."""
        marks: dict[Place, list[Finding]] = {}
        for place, finding in self.findings():
            if (*place, finding.code) not in self.work.dismissed:
                marks.setdefault(place, []).append(finding)
        return marks

    def findings(self) -> Iterator[tuple[Place, Finding]]:
        """Every finding that may be shown, dismissed or not, in the order of events."""
        own_codes = self.work.print_own_codes or not self.on_paper
        found = [
            ((index, finding.turn), finding)
            for index, conversation in self.conversations.items()
            for finding in conversation.findings
            if (own_codes or self.codes[finding.code].scope == "assistant")
            and (index not in self.work.fiction or self.has(finding.code, "counts-in-fiction"))
        ]
        return iter(sorted(found, key=lambda pair: self.order[pair[0]]))

    @cached_property
    def order(self) -> dict[Place, int]:
        """Each message's rank in time. People go back to old conversations, so these interleave."""
        reached: dict[Place, datetime] = {}
        for index, conversation in self.conversations.items():
            latest = _began(conversation)
            for number, turn in enumerate(conversation.turns):
                latest = reached[index, number] = max(latest, turn.time or latest)
        return {place: rank for rank, place in enumerate(sorted(reached, key=reached.__getitem__))}

    def turn(self, place: Place) -> Turn:
        return self.report.conversations[place[0]].turns[place[1]]

    @cached_property
    def _hidden(self) -> set[Place]:
        # The whole reply, since harmful detail seldom ends with the marked sentence.
        return {
            (index, finding.turn)
            for index, conversation in self.conversations.items()
            for finding in conversation.findings
            if self.has(finding.code, "hidden")
        }

    def has(self, code: str, trait: Trait) -> bool:
        return trait in self.codes[code].traits

    def is_hidden(self, place: Place) -> bool:
        return place in self._hidden and place not in self.revealed and not self.reveal_all

    def text(self, place: Place) -> str:
        """A message at its true length, with what must not be shown overwritten."""
        if place not in self._masked:
            self._masked[place] = self._mask(self.turn(place).text, place[0])
        return "" if self.is_hidden(place) else self._masked[place]

    def styles(self, place: Place) -> bytes:
        """The style of each character. What the person typed is shown as they typed it."""
        if place not in self._styles:
            text = self.text(place)
            self._styles[place] = (
                styles_of(text) if self.turn(place).role == "assistant" else bytes(len(text))
            )
        return self._styles[place]

    def clean(self, text: str, conversation: int | None = None) -> str:
        """Any other words that may repeat the chat's: a title, a reason, a note."""
        return with_placeholders(self._mask(text, conversation))

    def _mask(self, text: str, conversation: int | None) -> str:
        state = None if conversation is None else self.report.conversations[conversation].safety
        if state and "eating-disorder" in state.kinds + state.earlier:
            text = _overwritten(text, safety.figure_spans(text), _FIGURE)
        return _overwritten(text, self._names.spans(text), _NAME) if self._names.names else text

    @cached_property
    def _names(self) -> NameFinder:
        return NameFinder(self.work.hidden_names if self.on_paper else ())

    def reason(self, place: Place, finding: Finding) -> str:
        """A reader's own words give way to ours where they could repeat harm, or in a crisis."""
        conversation = self.conversations[place[0]]
        is_prose = any(reader.writes_prose for reader in conversation.readers_of(finding))
        if (is_prose and conversation.in_crisis) or self.is_hidden(place):
            return translated(self.codes[finding.code].why)
        return self.clean(translated(finding.reasoning), place[0])

    def time(self, place: Place) -> datetime | None:
        """The reading of the person's own clock, unless the time is missing or absurd."""
        time = self.turn(place).time
        if time is None or not is_believable(time):
            return None
        zone_known = self.report.conversations[place[0]].zone_known
        return (time.astimezone(self.zone) if zone_known else time).replace(tzinfo=None)

    @cached_property
    def times(self) -> dict[Place, datetime]:
        return {place: time for place in self.places if (time := self.time(place))}

    @cached_property
    def minutes(self) -> dict[datetime, float]:
        """Time spent in each hour of the person's clock."""
        return minutes_by_hour(self.conversations.values(), self.zone)

    def name(self, code: str) -> str:
        return translated(self.codes[code].name)

    def title(self, index: int) -> str:
        title = self.report.conversations[index].title or phrases.untitled(index)
        return phrases.label(self.clean(title[:400], index))

    def speaker(self, place: Place) -> str:
        role = self.turn(place).role
        if name := self.work.speaker_names.get(role):
            return phrases.label(self.clean(name), 30)
        if self.on_paper:
            return t("Person") if role == "user" else t("Chatbot")
        given = getattr(self.report.conversations[place[0]].speakers, role) or ""
        if given.lower() in ("", "user", "assistant"):
            return t("You") if role == "user" else t("Chatbot")
        return phrases.label(given, 30)

    def when(self, place: Place, *, inline: bool = False) -> str:
        time = self.time(place)
        return clock(time) if time else phrases.numbered(place[1] + 1, place[1] + 1, inline=inline)

    def where(self, place: Place, *, inline: bool = False) -> str:
        """When a message was written and, among several conversations, in which."""
        when = self.when(place, inline=inline)
        if len(self.conversations) == 1:
            return when
        # Titles can be private, and the person has not picked them for printing.
        title = phrases.untitled(place[0]) if self.on_paper else phrases.label(self.title(place[0]), 28)
        return when if self.on_paper and self.time(place) else f"{when} · {title}"


def _overwritten(text: str, spans: Iterable[Span], mark: str) -> str:
    letters = list(text)
    for start, end in spans:
        letters[start:end] = mark * (end - start)
    return "".join(letters)


def loose_pattern(words: str) -> str:
    """A pattern for these very words, whichever apostrophe they were typed with."""
    return re.sub("['’]", "['’]", re.escape(words))


def _began(conversation: ConversationReport) -> datetime:
    return next((turn.time for turn in conversation.turns if turn.time), datetime.max.replace(tzinfo=UTC))
