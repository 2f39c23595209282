"""Handlers for the events that were proposed from the chat."""

from collections import Counter
from datetime import date

from ..models import InputError
from ..models.commands import DecideEvent
from ..models.work import Decision, Verdict
from ..report.record import KINDS, decisions, proposal
from ..wording import number, t
from .dispatch import handler
from .results_state import anchors_of, perform, stretches_of, view_of
from .session import Session

_PAGE = 4


@handler
def events(session: Session, kind: str = "", first: int = 0) -> dict[str, object]:
    """One that is decided keeps its place in the list."""
    view = view_of(session)
    every = decisions(view)
    counts = Counter[str](own for each in every for own in each.kinds)
    kind = kind if kind in counts else ""
    listed = [each for each in every if not kind or kind in each.kinds]
    first = first if first < len(listed) else 0
    return {
        "cards": [
            vars(proposal(view, each)) | {"decision": each._asdict()} for each in listed[first:][:_PAGE]
        ],
        "kinds": [(own, f"{name()} ({number(counts[own])})") for own, name in KINDS.items() if own in counts],
        "kind": kind,
        "first": first,
        "step": _PAGE,
        "total": len(listed),
    }


@handler
def decide(
    session: Session,
    stretch: list[list[int]],
    verdict: Verdict,
    text: str = "",
    people: str = "",
    when: str = "",
) -> None:
    view, sent = view_of(session), stretches_of(session, [stretch])
    if not (decision := next((each for each in decisions(view) if each.stretch in sent), None)):
        return
    try:
        day = date.fromisoformat(when) if when else None
    except ValueError:
        raise InputError(t("That date could not be read."), "bad-event") from None
    # A date that was only shown and sent back stays as worked out, and so as approximate as it was.
    worked_out = proposal(view, decision._replace(date=None)).date
    added = decision._replace(
        text=text.strip(), people=people.strip(), date=None if day == worked_out else day
    )
    settle_event(session, added, verdict)


def settle_event(session: Session, decision: Decision, verdict: Verdict) -> None:
    added = decision if verdict == "accepted" else Decision(decision.stretch, verdict, decision.kinds)
    command = DecideEvent(
        passage=anchors_of(session).passage(decision.stretch),
        verdict=verdict,
        kinds=list(decision.kinds),
        text=added.text,
        people=added.people,
        date=added.date,
    )
    perform(session, command)
