"""A new reading that meets earlier work: it goes on top of that work, or waits for the person's word."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass

from ..intake import Source
from ..models.commands import Narrow
from ..pipeline import Progress
from ..wording import joined, t, tn
from ..work.carrying import carry_coverage, take_over
from ..work.growing import following, grown
from ..work.successors import on_top, successors
from .dispatch import handler
from .keeping import has_work, opened
from .results_state import ResultsState, edit, ids_of, move_to, with_suggestions_fixed
from .session import Session


@dataclass
class Outcome:
    # Whether the work that was on the screen goes on.
    continued: bool = False
    # What to ask before `go_on`. Without a question, the new reading is in place already.
    question: str = ""
    notice: str = ""


@dataclass
class _Waiting:
    reading: Session | None = None


def replace(
    session: Session, new: Session | None, saved: Source | None, *, unsaved: bool, kept: bool
) -> Generator[Progress, None, Outcome]:
    """Take up a new reading, saved work, or the one on top of the other.

    The page says whether it holds work that is `unsaved`, half typed included, or `kept` on the device.
    """
    outcome, earlier = Outcome(), opened(saved, session) if saved else session
    worth_keeping = earlier.has_report and (unsaved or kept or has_work(earlier))
    if new and worth_keeping and (yield from _carry(earlier, new, outcome, together=bool(saved))):
        outcome.continued = not saved
    if (unsaved or kept) and not outcome.continued:
        outcome.question = _before_replacing(unsaved=unsaved, kept=kept)
    session.state(_Waiting).reading = new or earlier
    if not outcome.question:
        go_on(session, agreed=True)
    return outcome


def _before_replacing(*, unsaved: bool, kept: bool) -> str:
    if not kept:
        return t("This replaces these results, and your work on them is not saved. Go on?")
    erases = t("This replaces these results, and erases the work kept on this device.")
    return joined([erases, t("Your work is not saved, and will be gone.") if unsaved else "", t("Go on?")])


@handler
def go_on(session: Session, agreed: bool) -> None:
    waiting = session.state(_Waiting)
    reading, waiting.reading = waiting.reading, None
    if agreed and reading:
        session.adopt(reading)


def _carry(
    earlier: Session, new: Session, outcome: Outcome, *, together: bool
) -> Generator[Progress, None, bool]:
    """Put the earlier work into `new`, unless the two have no conversation in common."""
    ids, old = ids_of(earlier), earlier.report
    as_read = [
        earlier.state(ResultsState).uncorrected.get(i, each) for i, each in enumerate(old.conversations)
    ]
    found = successors(as_read, new.report.conversations)
    if not (found or together):
        return False
    log = with_suggestions_fixed(earlier)
    commands = (each.model_dump() for each in log.standing() if not isinstance(each, Narrow))
    named = {id for command in commands for id in _strings(command) if id in ids.places}
    report, moved = on_top(as_read, new.report, found)
    new.begin(report, new.settings)
    longer = grown(named, ids, ids_of(new), moved)
    yield from move_to(new, following(log, longer))
    same_options = not new.rules_only and new.settings.include_uncertain == earlier.settings.include_uncertain
    for before, after in moved.items():
        take_over(
            new.report.conversations[after], old.conversations[before], new.settings, device=same_options
        )
        yield Progress(after, len(ids.places), 1)
    carry_coverage(new.report, old, moved)
    state, was = edit(new), earlier.state(ResultsState)
    state.saved, state.from_file = was.saved, was.from_file
    _describe(earlier, new, named - longer.keys(), outcome)
    if not outcome.notice and (absent := len(as_read) - len(found)):
        outcome.notice = tn(
            "{count} conversation that you opened before is not in this input. It stays in the results.",
            "{count} conversations that you opened before are not in this input. They stay in the results.",
            count=absent,
        )
    return True


def _describe(earlier: Session, new: Session, named: set[str], outcome: Outcome) -> None:
    before, after = ids_of(earlier).places, ids_of(new).places
    losses = []
    if gone := len(named - after.keys()):
        losses.append(
            tn(
                "{count} message that you made choices about is changed or missing here, "
                "so those choices would be lost. Your other work is kept.",
                "{count} messages that you made choices about are changed or missing here, "
                "so those choices would be lost. Your other work is kept.",
                count=gone,
            )
        )
    read_before, read_after = (
        sum(len(record.read) for record in each.report.coverage) for each in (earlier, new)
    )
    if read_after < read_before:
        losses.append(t("This discards what Claude found in the messages that change."))
    outcome.question = joined([*losses, t("Go on?")]) if losses else ""
    if added := len(after.keys() - before.keys()):
        outcome.notice = tn(
            "Your earlier work is kept. {count} message is new.",
            "Your earlier work is kept. {count} messages are new.",
            count=added,
        )


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)
