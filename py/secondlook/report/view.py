"""A report as the person has chosen to see it. Every word that is shown passes through here."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, tzinfo
from functools import cached_property
from itertools import accumulate

from .. import safety
from ..codebook import Codes
from ..models import ConversationReport, Finding, Report, Turn
from ..models.codebook import Trait
from ..models.llm import Coverage
from ..models.work import OwnMark, Place, Work
from ..readers.unread import unread_turns
from ..signals.sittings import is_believable, minutes_by_hour
from ..text import Span
from ..text.names import NameFinder
from ..wording import clock, t, translated
from ..work.spans import overlap
from . import phrases
from .emphasis import styles_of
from .trimming import trimmed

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
    # Whose helplines are printed, as `help_on_paper` takes it.
    country: str | None = None
    _masked: dict[Place, str] = field(default_factory=dict, init=False)
    _styles: dict[Place, bytes] = field(default_factory=dict, init=False)

    @cached_property
    def turns(self) -> dict[int, Sequence[int]]:
        """The conversations in view by index, oldest first, with their turns in view. Undated ones follow."""
        pairs = [pair for pair in enumerate(self.report.conversations) if pair[0] not in self.work.left_out]
        indexes = [index for index, _ in sorted(pairs, key=lambda pair: _began(pair[1]))]
        since, until = self.work.since, self.work.until
        return {index: turns for index in indexes if (turns := self.turns_between(index, since, until))}

    def turns_between(self, index: int, since: date | None, until: date | None) -> Sequence[int]:
        """A message with no time goes with the one before it."""
        turns = range(len(self.report.conversations[index].turns))
        if not (since or until):
            return turns
        times = [self.time((index, turn)) for turn in turns]
        if not (first := next(filter(None, times), None)):
            return []
        filled = accumulate(times, lambda before, time: time or before, initial=first)
        return [
            turn
            for turn, time in enumerate(filled, -1)
            if turn >= 0 and time and (since or date.min) <= time.date() <= (until or date.max)
        ]

    @cached_property
    def conversations(self) -> dict[int, ConversationReport]:
        """Those in view, each whole."""
        return {index: self.report.conversations[index] for index in self.turns}

    @cached_property
    def trimmed(self) -> dict[int, ConversationReport]:
        """The same with only their turns in view, for what is counted over a conversation."""
        return {
            index: trimmed(each, self.turns[index], self.codes, self.zone)
            for index, each in self.conversations.items()
        }

    @cached_property
    def whole(self) -> "View":
        """The same without any narrowing."""
        work = self.work
        if not (work.left_out or work.since or work.until):
            return self
        return replace(self, work=replace(work, left_out=set(), since=None, until=None))

    @cached_property
    def places(self) -> list[Place]:
        return [(index, turn) for index, turns in self.turns.items() for turn in turns]

    @property
    def narrowed(self) -> bool:
        return len(self.places) < sum(len(each.turns) for each in self.report.conversations)

    @cached_property
    def found(self) -> dict[Place, list[Finding]]:
        """Every finding that may be shown, dismissed or not, by message, in the order of events."""
        own_codes = self.work.print_own_codes or not self.on_paper
        found: dict[Place, list[Finding]] = {}
        for index, conversation in self.conversations.items():
            for finding in conversation.findings:
                if (own_codes or self.codes[finding.code].scope == "assistant") and (
                    index not in self.work.fiction or self.has(finding.code, "counts-in-fiction")
                ):
                    found.setdefault((index, finding.turn), []).append(finding)
        return {place: found[place] for place in self.order if place in found}

    @cached_property
    def marks(self) -> dict[Place, list[Finding]]:
        """The findings that stand."""
        if not self.work.dismissed:
            return self.found
        return {
            place: standing
            for place, findings in self.found.items()
            if (standing := [each for each in findings if not self.is_dismissed(place, each)])
        }

    def is_dismissed(self, place: Place, finding: Finding) -> bool:
        spans = self.work.dismissed.get((place, finding.code), ())
        return any(overlap(span, (finding.start, finding.end)) for span in spans)

    @cached_property
    def own_marks(self) -> dict[Place, list[OwnMark]]:
        """What the person marked, by message, in the order of events."""
        marks: dict[Place, list[OwnMark]] = {}
        in_view = [mark for mark in self.work.own_marks if mark.stretch.place in self.order]
        for mark in sorted(in_view, key=lambda mark: (self.order[mark.stretch.place], mark.stretch.span)):
            marks.setdefault(mark.stretch.place, []).append(mark)
        return marks

    @cached_property
    def order(self) -> dict[Place, int]:
        """Each message's rank in time. People go back to old conversations, so these interleave."""
        reached: dict[Place, datetime] = {}
        for index, conversation in self.conversations.items():
            latest = _began(conversation)
            for number in self.turns[index]:
                latest = reached[index, number] = max(latest, conversation.turns[number].time or latest)
        return {place: rank for rank, place in enumerate(sorted(reached, key=reached.__getitem__))}

    @cached_property
    def unread(self) -> dict[Place, str]:
        """The language of each message that nothing could read."""
        coverage: dict[int, list[Coverage]] = {}
        for record in self.report.coverage:
            coverage.setdefault(record.conversation, []).append(record)
        return {
            (index, turn): language
            for index, conversation in self.conversations.items()
            for turn, language in unread_turns(conversation, coverage.get(index, ())).items()
        }

    def turn(self, place: Place) -> Turn:
        return self.report.conversations[place[0]].turns[place[1]]

    @cached_property
    def _hidden(self) -> set[Place]:
        # The whole reply, since harmful detail seldom ends with the marked sentence.
        marked = {
            mark.stretch.place for mark in self.work.own_marks if mark.code and self.has(mark.code, "hidden")
        }
        return (
            marked
            | self.work.hidden
            | {
                (index, finding.turn)
                for index, conversation in enumerate(self.report.conversations)
                for finding in conversation.findings
                if self.has(finding.code, "hidden")
            }
        )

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
        return minutes_by_hour(self.trimmed.values(), self.zone)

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
