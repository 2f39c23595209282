"""What a log of commands adds up to: a pure function of the log and the messages."""

from collections.abc import Iterable

from ..models import commands as c
from ..models.work import OwnMark, QuoteStep, Stretch, Work
from .anchors import Anchors
from .record import on_the_record
from .spans import overlap, union, without


def fold(log: Iterable[c.Command], anchors: Anchors) -> Work:
    """Where corrections put each message is in `anchors` already."""
    work = Work()
    for command in log:
        for apply in (_on_passages, _on_what_is_shown, _on_own_words, on_the_record):
            apply(command, work, anchors)
    return work


def _on_passages(command: c.Command, work: Work, anchors: Anchors) -> None:
    match command:
        case c.Suggest():
            work.suggestions_fixed = True
            work.quoting += [QuoteStep("suggest", each) for each in anchors.locate(command.passages)]
        case c.Quote():
            located = anchors.locate(command.passages)
            work.quoting += [QuoteStep("keep" if command.chosen else "drop", each) for each in located]
        case c.Dismiss():
            _dismiss(work, command.code, anchors.locate(command.passages), anchors.locate(command.takes_out))
        case c.Restore():
            _restore(work, command.code, anchors.locate(command.passages))
        case c.Mark():
            _unmark(work, command.id)
            for each in anchors.locate(command.passages):
                work.own_marks.append(OwnMark(command.id, each, command.code, command.label))
                work.quoting.append(QuoteStep("keep", each, frozenset({(command.id, each)})))
        case c.Unmark():
            _unmark(work, command.id)


def _on_what_is_shown(command: c.Command, work: Work, anchors: Anchors) -> None:
    match command:
        case c.Reassign():
            work.corrected = True
        case c.Split() | c.Join():
            work.corrected = True
            work.hidden |= {each.place for each in anchors.locate(command.hides)}
        case c.Narrow():
            work.left_out = anchors.conversations(command.left_out)
            work.since, work.until = command.since, command.until
        case c.SetFiction():
            named = anchors.conversations([command.conversation])
            work.fiction = work.fiction | named if command.fiction else work.fiction - named
        case c.Rename():
            work.speaker_names = command.names
        case c.HideNames():
            work.hidden_names = command.names
        case c.MaskNames():
            work.masked_names = command.names
        case c.SetPrinting():
            work.print_own_codes, work.print_hidden_passages = command.own_codes, command.hidden_passages
            work.print_proposals = command.proposals


def _on_own_words(command: c.Command, work: Work, anchors: Anchors) -> None:
    match command:
        case c.AddEvent():
            work.events = [*(each for each in work.events if each.id != command.event.id), command.event]
        case c.RemoveEvent():
            work.events = [each for each in work.events if each.id != command.id]
        case c.SetNotes():
            work.notes = command.text


def _dismiss(work: Work, code: str, dismissed: list[Stretch], taken_out: list[Stretch]) -> None:
    for place, span in dismissed:
        work.dismissed[place, code] = union([*work.dismissed.get((place, code), []), span])
    causes = frozenset((code, each) for each in dismissed)
    work.quoting += [QuoteStep("drop", each, causes) for each in taken_out]


def _restore(work: Work, code: str, restored: list[Stretch]) -> None:
    by_place: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for place, span in restored:
        by_place.setdefault(place, []).append(span)
        # A finding's edges can move as readers add to it, so whatever dismissed it goes whole.
        spans = work.dismissed.pop((place, code), [])
        if left := without(spans, [each for each in spans if overlap(each, span)]):
            work.dismissed[place, code] = left
    undone = {
        causes
        for causes in {step.causes for step in work.quoting}
        for name, (place, span) in causes
        if name == code and any(overlap(span, each) for each in by_place.get(place, []))
    }
    work.quoting = [step for step in work.quoting if step.causes not in undone]


def _unmark(work: Work, id: str) -> None:
    gone = {frozenset({(id, mark.stretch)}) for mark in work.own_marks if mark.id == id}
    work.own_marks = [mark for mark in work.own_marks if mark.id != id]
    work.quoting = [step for step in work.quoting if step.causes not in gone]
