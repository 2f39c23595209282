"""Turns saved work of version 1, which kept choices by message, into commands on passages."""

from collections.abc import Iterator

from ..codebook import Codes
from ..models import Report
from ..models import commands as c
from ..models.saved import SavedWork, SavedWorkV1, WorkV1
from ..models.work import LifeEvent, Place, Stretch, Work
from ..work.anchors import Anchors, MessageIds
from .excerpts import windows
from .moments import suggestions, telling
from .quotes import sentences
from .view import View


def migrated(old: SavedWorkV1, codes: Codes) -> SavedWork:
    work, conversations = old.work, old.report.conversations
    anchors = Anchors(MessageIds(conversations))
    indexes = set(range(len(conversations)))
    log = list(_quotes_and_dismissals(old, codes, anchors))
    if left_out := sorted(work.left_out & indexes):
        log.append(c.Narrow(left_out=[anchors.conversation_id(index) for index in left_out]))
    for index in sorted(work.fiction & indexes):
        log.append(c.SetFiction(conversation=anchors.conversation_id(index), fiction=True))
    if swapped := [
        anchors.conversation_id(index) for index in sorted(indexes) if conversations[index].speakers.swapped
    ]:
        log.append(c.Swap(conversations=swapped, swapped=True))
    log += _own_words(work)
    return SavedWork(
        rules_only=old.rules_only, include_uncertain=old.include_uncertain, log=log, report=old.report
    )


def _quotes_and_dismissals(old: SavedWorkV1, codes: Codes, anchors: Anchors) -> Iterator[c.AnyCommand]:
    work = old.work
    # Version 1 picked its moments as if the dismissed findings had never been made.
    standing = [
        each.model_copy(
            update={"findings": [f for f in each.findings if (index, f.turn, f.code) not in work.dismissed]}
        )
        for index, each in enumerate(old.report.conversations)
    ]
    view = View(
        Report(conversations=standing), codes, work=Work(left_out=work.left_out, fiction=work.fiction)
    )
    choices = {
        (index, turn): chosen for index, turn, chosen in work.quotes if (index, turn) in view.whole.order
    }
    moments = suggestions(view)

    def words(place: Place) -> list[Stretch]:
        spans = windows(view, place, telling(view.whole, place), room=260, context=60)
        return [each for each in moments if each.place == place] or [Stretch(place, span) for span in spans]

    # A quote from a conversation that was out of view was not printed, which is how a suggestion behaves.
    waiting = [
        each
        for place, chosen in choices.items()
        if chosen and place not in view.order
        for each in words(place)
    ]
    yield c.Suggest(passages=anchors.passages(moments + waiting))
    for index, turn, code in sorted(work.dismissed):
        if (place := (index, turn)) in view.whole.order:
            found = [f for f in old.report.conversations[index].findings if (f.turn, f.code) == (turn, code)]
            yield c.Dismiss(
                code=code,
                passages=[anchors.passage(Stretch(place, (0, len(view.turn(place).text))))],
                takes_out=anchors.passages(Stretch(place, span) for span in sentences(view, place, found)),
            )
    for place, chosen in choices.items():
        if place in view.order or not chosen:
            yield c.Quote(passages=anchors.passages(words(place)), chosen=chosen)


def _own_words(work: WorkV1) -> Iterator[c.AnyCommand]:
    for number, event in enumerate(work.events):
        # Version 1 took an event with no words.
        if text := event.text.strip() or event.people.strip() or "…" * bool(event.date or event.message):
            yield c.AddEvent(event=LifeEvent(**event.model_dump() | {"id": f"v1-{number}", "text": text}))
    yield c.Rename(names=work.speaker_names)
    yield c.SetNotes(text=work.notes)
    yield c.HideNames(names=work.hidden_names)
    yield c.MaskNames(names=work.masked_names)
    yield c.SetPrinting(own_codes=work.print_own_codes, hidden_passages=work.print_hidden_passages)
