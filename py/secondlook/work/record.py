"""What the commands on the record, and on the clinician's page, add up to."""

from ..models import commands as c
from ..models.work import Decision, Naming, Place, Work
from ..record.people import key_of
from .anchors import Anchors


def on_the_record(command: c.Command, work: Work, anchors: Anchors) -> None:
    match command:
        case c.DecideEvent():
            _decide_event(command, work, anchors)
        case c.DecidePerson():
            for label in command.labels:
                work.namings.pop(key_of(label), None)
                if command.verdict != "open":
                    work.namings[key_of(label)] = Naming(label, command.verdict, command.person)
        case c.LeaveOut():
            places: list[Place | None] = (
                [each.place for each in anchors.locate([command.about])] if command.about else [None]
            )
            items = {(command.item, place) for place in places}
            work.unprinted = work.unprinted | items if command.left_out else work.unprinted - items


def _decide_event(command: c.DecideEvent, work: Work, anchors: Anchors) -> None:
    for stretch in anchors.locate([command.passage]):
        added = command.text, command.people, command.date
        if command.verdict == "open" and not any(added):
            work.decisions.pop(stretch, None)
        else:
            work.decisions[stretch] = Decision(stretch, command.verdict, tuple(command.kinds), *added)


def without_unaccepted_edits(command: c.AnyCommand) -> c.AnyCommand:
    """Edits wait on an event that was rejected or removed, but a saved file holds no words taken back."""
    if isinstance(command, c.DecideEvent) and command.verdict != "accepted":
        return c.DecideEvent(passage=command.passage, verdict=command.verdict, kinds=command.kinds)
    return command
