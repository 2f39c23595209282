"""The report as text for a terminal."""

from collections.abc import Iterator

from rich.text import Text

from .. import safety
from ..models import Report
from ..wording import joined, t, tn
from . import phrases
from .excerpts import Excerpt
from .findings import Card, by_pattern, card, entries
from .moments import moments
from .record import PROPOSED, undecided
from .summary import notices, signal_notes, summary
from .view import View

# A line, and how far it is indented.
Line = tuple[int, Text]

_CARDS_PER_PATTERN = 2
_FEW_ENTRIES = 40
_BLANK: Line = (0, Text())


def crisis_message(report: Report) -> str:
    """The fixed message for the gravest state that any conversation is in, if one calls for it."""
    return safety.fixed_message(safety.assess_history(report.conversations))


def lines(view: View, *, colour: bool) -> Iterator[Line]:
    if message := crisis_message(view.report):
        yield from ((0, Text(line, "bold")) for line in message.splitlines())
        yield _BLANK
    yield from _opening(view, colour)
    notes = signal_notes(view)
    for note in notes:
        if note.id == "length-escalation":
            yield from (_BLANK, (0, _text(note.summary)))
    yield from _moments(view, colour)
    yield from _events(view, colour)
    for note in notes:
        if note.id != "length-escalation":
            yield from _heading(note.title)
            yield 2, _text(note.summary)
            yield from ((4, _text(evidence, "dim")) for evidence, _ in note.evidence)
    yield from _patterns(view, colour)
    yield _BLANK
    yield 0, _text(phrases.NOT_AN_ALL_CLEAR())
    yield 0, _text(f"{phrases.NOT_THERAPY()} {phrases.HELPLINES()}")


def _text(words: str, style: str = "") -> Text:
    return Text(phrases.one_line(words), style)


def _heading(words: str) -> tuple[Line, Line]:
    return _BLANK, (0, _text(words, "bold cyan"))


def _opening(view: View, colour: bool) -> Iterator[Line]:
    read = summary(view)
    yield (
        0,
        Text.assemble(
            _text(t("Read {messages}", messages=read.headline), "bold"), _text(f" · {' · '.join(read.facts)}")
        ),
    )
    for name, (_, message) in zip((t("message|First"), t("message|Last")), read.first_and_last, strict=False):
        yield 2, Text.assemble(_text(f"{name}, ", "dim"), _quote(message, colour))
    for notice in notices(view):
        yield 0, _text(t("Note: {text}", text=notice.message), "yellow")


def _moments(view: View, colour: bool) -> Iterator[Line]:
    # A very short chat's moments would only repeat the list below.
    chosen = moments(view) if len(view.places) > 4 else []
    if chosen:
        yield from _heading(t("Moments worth a second look"))
    for moment in chosen:
        yield _BLANK
        about = "".join(f" · {part}" for part in (moment.note, moment.where) if part)
        yield 2, Text.assemble(_text(moment.heading, "bold"), _text(about, "dim"))
        yield from ((4, _quote(message, colour)) for message in moment.messages)


def _events(view: View, colour: bool) -> Iterator[Line]:
    if proposed := undecided(view):
        yield from _heading(PROPOSED())
    for event in proposed:
        yield _BLANK
        about = "".join(f" · {part}" for part in dict.fromkeys((event.when, event.where)))
        yield 2, Text.assemble(_text(event.heading, "bold"), _text(about, "dim"))
        yield from ((4, _quote(message, colour)) for message in event.messages)


def _patterns(view: View, colour: bool) -> Iterator[Line]:
    listed = entries(view)
    if not listed:
        has_link = any(notice.id == "link-not-opened" for notice in view.report.notices)
        is_only_link = has_link and len(view.report.conversations) == 1
        yield from _heading(t("The linked chat was not read") if is_only_link else t("Nothing was marked"))
    group = ""
    most = len(listed) if len(listed) <= _FEW_ENTRIES else _CARDS_PER_PATTERN
    for pattern, own in by_pattern(view, listed):
        if pattern.group != group:
            yield from _heading(group := pattern.group)
        yield _BLANK
        about = f" · {phrases.message_count(pattern.messages)}"
        yield 2, Text.assemble(_text(pattern.name, "bold"), _text(about, "dim"))
        yield 2, _text(f"{pattern.why} {pattern.fact}".strip())
        said = pattern.why
        for shown in (card(view, entry) for entry in own[:most]):
            yield from _card(shown, said, colour)
            said = shown.reason
        if len(own) > most:
            more = tn(
                "and {count} more; --format json lists them all",
                "and {count} more; --format json lists them all",
                count=len(own) - most,
            )
            yield 4, _text(more, "dim")


def _card(shown: Card, said: str, colour: bool) -> Iterator[Line]:
    """Its reason is left out if it was just `said`."""
    details = [shown.where, phrases.CONFIDENCE[shown.confidence]()]
    details += [t("marked by two codebooks")] * shown.corroborated
    details += [
        tn("repeated in {count} later message", "repeated in {count} later messages", count=shown.repeats)
    ] * bool(shown.repeats)
    yield 4, _quote(shown.excerpt, colour)
    yield 6, _text(" · ".join(details), "dim")
    if shown.reason != said:
        yield 6, _text(shown.reason, "dim")


def _quote(message: Excerpt, colour: bool) -> Text:
    line = Text.assemble(_text(f"{message.speaker}: ", "cyan"))
    if message.hidden:
        line.append(_text(joined([phrases.HIDDEN(), t("To see it, add --show-hidden.")]), "italic"))
    for piece in message.pieces:
        words = "".join(words for words, style in piece.runs if style != "syntax")
        if piece.kind == "mark":
            # Without colour the text is likely to be searched, so a quote keeps its every character.
            line.append(_text(words, "bold yellow") if colour else _text(f"«{piece.text}»"))
        else:
            line.append(_text(words.lstrip() if line.plain.endswith(" ") else words))
    line.rstrip()
    return line
