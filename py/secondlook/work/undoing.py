"""What the undo button says. It names the change, which may be on another tab or older than a typed note."""

from ..models import commands as c
from ..wording import deferred, t
from .log import Log

_LABELS = {
    c.Dismiss: deferred("Take back the dismissal"),
    c.Restore: deferred("Undo restoring a finding"),
    c.Mark: deferred("Undo marking a passage"),
    c.Unmark: deferred("Undo removing a mark"),
    c.Narrow: deferred("Undo the change of view"),
    c.SetFiction: deferred("Undo the choice about fiction"),
    c.Rename: deferred("Undo renaming the speakers"),
    c.AddEvent: deferred("Undo adding an event"),
    c.RemoveEvent: deferred("Undo removing an event"),
    c.DecidePerson: deferred("Undo the choice about a person"),
    c.SetPrinting: deferred("Undo the choice of what to print"),
    c.Swap: deferred("Undo swapping the speakers"),
    c.Reassign: deferred("Undo reassigning a message"),
    c.Split: deferred("Undo splitting a message"),
    c.Join: deferred("Undo joining two messages"),
}


def undo_label(log: Log) -> str:
    """Empty if there is nothing to undo."""
    match last := log.last:
        case None:
            return ""
        case c.Quote():
            return t("Undo adding to the report") if last.chosen else t("Undo taking out of the report")
        case c.LeaveOut():
            return t("Undo leaving an item out") if last.left_out else t("Undo putting an item back")
        case c.DecideEvent():
            return _about_an_event(last, log)
    return _LABELS[type(last)]()


def _about_an_event(last: c.DecideEvent, log: Log) -> str:
    if last.verdict == "rejected":
        return t("Undo rejecting an event")
    verdicts = [
        each.verdict for each in log.commands if isinstance(each, c.DecideEvent) and each.slot == last.slot
    ]
    was_accepted = verdicts[-2:-1] == ["accepted"]
    if last.verdict == "accepted":
        return t("Undo editing an event") if was_accepted else t("Undo accepting an event")
    return _LABELS[c.RemoveEvent]() if was_accepted else t("Undo bringing an event back")
