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
        "cards": [_card(session, each) for each in listed[first:][:_PAGE]],
        "kinds": [(own, f"{name()} ({number(counts[own])})") for own, name in KINDS.items() if own in counts],
        "kind": kind,
        "first": first,
        "step": _PAGE,
        "total": len(listed),
    }


def _card(session: Session, decision: Decision) -> dict[str, object]:
    """The id is the same in a later export and after a correction, so a half-typed edit can follow it."""
    passage = anchors_of(session).passage(decision.stretch)
    shown = vars(proposal(view_of(session), decision))
    return shown | {"decision": decision._asdict(), "id": f"{passage.message} {passage.start}"}


@handler
def decide(
    session: Session,
    stretch: list[list[int]],
    verdict: Verdict,
    text: str | None = None,
    people: str | None = None,
    when: str | None = None,
) -> None:
    """What is not given stays as it was."""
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
        text=decision.text if text is None else text.strip(),
        people=decision.people if people is None else people.strip(),
        date=decision.date if when is None else None if day == worked_out else day,
    )
    settle_event(session, added, verdict)


def settle_event(session: Session, decision: Decision, verdict: Verdict) -> None:
    command = DecideEvent(
        passage=anchors_of(session).passage(decision.stretch),
        verdict=verdict,
        kinds=list(decision.kinds),
        text=decision.text,
        people=decision.people,
        date=decision.date,
    )
    perform(session, command)
